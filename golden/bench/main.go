// Bench times each job on pig2go and on the peers that are installed, turn by turn, and checks that their answers agree.
//
//	go run ./golden/bench [flags] DATA [JOB...]
//
// The input is generated in the folder DATA if that does not exist. Peers come from PATH, or from
// $DUCKDB (any program that runs the SQL after -c), $PYTHON (with Polars) and $PIG.
// Times are of whole processes, from text to text; building our binary and starting Python are left out.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	var b bench
	engines := flag.String("engines", "", "comma-separated, from pig2go, duckdb, polars and pig (default: all that are installed)")
	scale := flag.String("scale", "1", "size of the data, if it must be generated; 1 is about 1.6 GB")
	flag.BoolVar(&b.fleet, "fleet", false, "run the fleet jobs, which have data of their own, in place of the everyday ones")
	flag.BoolVar(&b.udfs, "udfs", false, "time each form of Go UDF against the same work done by builtins")
	flag.IntVar(&b.runs, "runs", 3, "runs of each job, of which the median counts")
	flag.IntVar(&b.memory, "memory", 0, "a limit in `MB` for pig2go and DuckDB")
	flag.BoolVar(&b.check, "check", true, "compare the answers")
	flag.Parse()
	if flag.NArg() == 0 || b.runs < 1 {
		fmt.Fprintln(os.Stderr, "usage: go run ./golden/bench [flags] DATA [JOB...]")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := b.run(flag.Arg(0), *scale, *engines, flag.Args()[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

type bench struct {
	runs, memory int
	check, fleet bool
	udfs         bool
	data         string
	engines      []engine
}

func (b *bench) run(data, scale, engines string, names []string) (err error) {
	suite := "jobs"
	if b.fleet {
		suite = "fleet"
	}
	if b.udfs {
		suite, engines = "udfs", "pig2go"
	}
	if b.engines, err = chooseEngines(engines); err != nil {
		return err
	}
	jobs, err := chooseJobs(suite, names)
	if err != nil {
		return err
	}
	if b.data, err = filepath.Abs(data); err != nil {
		return err
	}
	if _, err := os.Stat(b.data); errors.Is(err, fs.ErrNotExist) {
		fmt.Fprintln(os.Stderr, "generating", b.data)
		if err := goRun("golden/bench/gendata", "-scale", scale, fmt.Sprint("-fleet=", b.fleet), b.data); err != nil {
			return err
		}
	}
	if b.udfs {
		return b.reportUDFs(jobs)
	}
	return b.report(jobs)
}

func (b *bench) report(jobs []job) error {
	fmt.Printf("%-16s", "job")
	for _, e := range b.engines {
		fmt.Printf("%10s%6s", e.name+" s", "MB")
	}
	fmt.Println("  best other / first")
	var differing []string
	logSum, worst := 0.0, math.Inf(1)
	for _, j := range jobs {
		costs, agree, err := b.compare(j)
		if err != nil {
			return fmt.Errorf("%s: %w", j.name, err)
		}
		fmt.Printf("%-16s", j.name)
		for _, c := range costs {
			fmt.Printf("%10.3f%6d", c.seconds, c.peakBytes>>20)
		}
		lead := slices.MinFunc(costs[min(1, len(costs)-1):], bySeconds).seconds / costs[0].seconds
		logSum, worst = logSum+math.Log(lead), min(worst, lead)
		fmt.Printf("  %.2fx\n", lead)
		if !agree {
			differing = append(differing, j.name)
		}
	}
	fmt.Printf("geometric mean %.2fx, worst %.2fx\n", math.Exp(logSum/float64(len(jobs))), worst)
	if differing != nil {
		return errors.New("the answers differ on " + strings.Join(differing, ", "))
	}
	return nil
}

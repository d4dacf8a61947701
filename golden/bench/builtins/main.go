// Builtins times every builtin function, loader and storer, and STREAM, once over a million rows.
//
//	go run ./golden/bench/builtins [-rows N] [PATTERN]
//
// It prints the CPU time (user and system) of each whole run on one worker, slowest first. A function's time includes
// reading its arguments; the line "scan" is that of reading none. It fails if a function or a format has no recipe,
// or if a recipe gives only nulls.
package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pig2go/pig2go/transpile"
	"github.com/pig2go/pig2go/transpile/gobuild"
)

// perBinary is the number of trials that share a script.
const perBinary = 60

// trial is one thing to time.
type trial struct {
	name string
	// script reads the path @in, and leaves in the alias @result one boolean for each row. Each @ makes a name its own.
	script string
	// input is the path that it reads when it is timed, and blank one with no rows that it reads while others are.
	input, blank string
	cpu          time.Duration
}

func main() {
	rows := flag.Int("rows", 1_000_000, "the number of rows")
	flag.Parse()
	if err := run(*rows, flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, "builtins:", err)
		os.Exit(1)
	}
}

func run(rows int, pattern string) error {
	chosen, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	functions, functionErr := functionTrials()
	formats, formatErr := formatTrials()
	if err := errors.Join(functionErr, formatErr); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "pig2go-builtins")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := writeInputs(dir, rows); err != nil {
		return err
	}
	other := func(t *trial) bool { return !chosen.MatchString(t.name) }
	functions, formats = slices.DeleteFunc(functions, other), slices.DeleteFunc(formats, other)
	for group := range slices.Chunk(functions, perBinary) {
		err = errors.Join(err, timeGroup(dir, group))
	}
	// A loader reads what a storer before it wrote, so each format has a binary of its own.
	for group := range slices.Chunk(formats, 1) {
		err = errors.Join(err, timeGroup(dir, group))
	}
	for _, t := range slices.SortedStableFunc(slices.Values(append(functions, formats...)), func(a, b *trial) int { return cmp.Compare(b.cpu, a.cpu) }) {
		fmt.Printf("%6d ms  %s\n", t.cpu.Milliseconds(), t.name)
	}
	return err
}

// scriptOf joins trials into a script that prints how many of their rows are true. The input of trial N is $inN.
func scriptOf(group []*trial) transpile.Source {
	var text strings.Builder
	var results []string
	for i, t := range group {
		fmt.Fprintf(&text, "%%default in%d '%s'\n", i, t.blank)
		text.WriteString(strings.NewReplacer("@in", fmt.Sprint("$in", i), "@", fmt.Sprintf("t%d_", i)).Replace(t.script) + "\n")
		results = append(results, fmt.Sprintf("t%d_result", i))
	}
	if len(results) > 1 {
		fmt.Fprintf(&text, "t0_result = UNION %s;\n", strings.Join(results, ", "))
	}
	text.WriteString("total = FOREACH (GROUP (FILTER t0_result BY $0) ALL) GENERATE COUNT_STAR($1);\nDUMP total;\n")
	return transpile.Source{Name: "builtins.pig", Text: []byte(text.String())}
}

func timeGroup(dir string, group []*trial) error {
	script, diags := transpile.Compile(scriptOf(group), transpile.Options{Dir: dir})
	if diags.HasErrors() {
		return diags
	}
	program, err := script.Program()
	if err != nil {
		return err
	}
	binary, err := gobuild.Builder{Target: gobuild.Host()}.Build(context.Background(), program)
	if err != nil {
		return err
	}
	for i, t := range group {
		err = errors.Join(err, t.measure(exec.Command(binary, "--workers", "1", "--strict", "-p", fmt.Sprintf("in%d=%s", i, t.input)), dir))
	}
	return err
}

func (t *trial) measure(job *exec.Cmd, dir string) error {
	var stderr bytes.Buffer
	job.Dir, job.Stderr = dir, &stderr
	count, err := job.Output()
	if err != nil {
		return fmt.Errorf("%s: %w: %s", t.name, err, &stderr)
	}
	t.cpu = job.ProcessState.UserTime() + job.ProcessState.SystemTime()
	if len(count) == 0 {
		return fmt.Errorf("%s gives only nulls, so it needs a recipe that makes it work", t.name)
	}
	return nil
}

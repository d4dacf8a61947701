package job

import (
	"errors"
	"flag"
	"os"
	"slices"
	"strings"

	"github.com/pig2go/pig2go/rt/spark"
)

// engineFlags is what the command line says about where the job runs.
type engineFlags struct {
	onSpark bool
	config  spark.Config
}

func (e *engineFlags) define(flags *flag.FlagSet) {
	flags.Func("engine", "", func(name string) error {
		if e.onSpark = name == "spark"; !e.onSpark && name != "local" {
			return errors.New("the engines are local and spark")
		}
		return nil
	})
	for name, prefix := range map[string][]string{"master": {"--master"}, "conf": {"--conf"}, "spark-option": nil} {
		flags.Func(name, "", func(value string) error {
			e.config.Options = slices.Concat(e.config.Options, prefix, []string{value})
			return nil
		})
	}
	flags.StringVar(&e.config.Submit, "spark-submit", "", "")
	flags.StringVar(&e.config.Binary, "spark-binary", "", "")
}

// check refuses flags that would be ignored.
func (e *engineFlags) check() error {
	options := strings.Join(e.config.Options, " ")
	if !e.onSpark && options+e.config.Submit+e.config.Binary != "" {
		return errors.New("--master, --conf and the --spark flags need --engine spark")
	}
	for _, mode := range []string{"--deploy-mode cluster", "--deploy-mode=cluster", "spark.submit.deployMode=cluster"} {
		if strings.Contains(options, mode) {
			return errors.New("the Spark driver runs beside the job, so its deploy mode is client; start the job on a machine that the executors can reach")
		}
	}
	return nil
}

// cluster gives the job's Spark application, or nil if it runs here. The memory is that of --memory.
func (e *engineFlags) cluster(memory int64) *cluster {
	if !e.onSpark {
		return nil
	}
	e.config.Memory = memory
	return &cluster{config: e.config, tuning: os.Getenv(TuningVariable)}
}

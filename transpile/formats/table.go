package formats

import (
	"github.com/pig2go/pig2go/rt/format/pigstorage"
	"github.com/pig2go/pig2go/transpile/plan"
)

const (
	root    = "github.com/pig2go/pig2go/rt/format/"
	builtin = "org.apache.pig.builtin"
)

var (
	pigStorage = &Format{
		Name: "PigStorage", javaPackage: builtin, Shape: plan.Fields,
		Package: root + "pigstorage", Constructor: "New", create: untyped(pigstorage.New),
		shaping: []int{1}, standIns: []string{"\t"},
	}
	pigStreaming = &Format{
		Name: "PigStreaming", javaPackage: builtin, Shape: plan.Fields,
		Package: root + "pigstorage", Constructor: "NewStreaming", create: untyped(pigstorage.NewStreaming),
		standIns: []string{"\t"},
	}
)

var loaders = []*Format{
	pigStorage, pigStreaming,
	{
		Name: "TextLoader", javaPackage: builtin, Shape: plan.Fields,
		Package: root + "pigstorage", Constructor: "NewTextLoader", create: untyped(pigstorage.NewTextLoader),
	},
}

var storers = []*Format{pigStorage, pigStreaming}

func untyped[T any](create func(...string) (T, error)) func(...string) (any, error) {
	return func(args ...string) (any, error) {
		format, err := create(args...)
		if err != nil {
			return nil, err
		}
		return format, nil
	}
}

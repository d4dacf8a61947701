// Package typed joins the typed function that pig2go gen writes to a job, whose rows are dynamic.
package typed

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"reflect"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/job"
)

// Call gathers the parameters, inputs and outputs of one run.
type Call struct {
	options job.Options
	err     error
}

// NewCall starts from options, which it leaves unchanged, so that several runs can share them.
func NewCall(options job.Options) *Call {
	options.Params.Values = copied(options.Params.Values)
	options.Inputs, options.Outputs = copied(options.Inputs), copied(options.Outputs)
	return &Call{options: options}
}

func copied[V any](from map[string]V) map[string]V {
	to := map[string]V{}
	maps.Copy(to, from)
	return to
}

// Text gives a parameter its value, unless that is empty.
func Text(c *Call, name, value string) {
	if value != "" {
		c.options.Params.Values[name] = value
	}
}

// Number gives a parameter its value, if there is one.
func Number[T int32 | int64 | float32 | float64](c *Call, name string, value rt.Opt[T]) {
	if value.Ok {
		c.options.Params.Values[name] = fmt.Sprint(value.V)
	}
}

// Feed makes a LOAD read rows or files, whichever is not nil. Row is a generated struct or an rt.Tuple.
func Feed[Row any](c *Call, alias string, rows iter.Seq[Row], files fs.FS) {
	switch {
	case rows != nil && files != nil:
		c.err = errors.Join(c.err, fmt.Errorf("the LOAD of %s is given both rows and a file system; give one of them", alias))
	case files != nil:
		c.options.Inputs[alias] = job.Input{FS: files}
	case rows != nil:
		c.options.Inputs[alias] = job.Input{Rows: func(yield func(rt.Tuple) bool) {
			for row := range rows {
				if !yield(toPig(reflect.ValueOf(&row).Elem()).Tuple()) {
					return
				}
			}
		}}
	}
}

// Take hands the rows of a STORE or DUMP to take, unless that is nil. Row is as for Feed.
func Take[Row any](c *Call, alias string, take func(Row) error) {
	if take == nil {
		return
	}
	c.options.Outputs[alias] = func(fields rt.Tuple) error {
		var row Row
		// Without the copy, one row that is kept would hold its whole batch in memory.
		fromPig(reflect.ValueOf(&row).Elem(), rt.TupleValue(fields.Clone()))
		return take(row)
	}
}

// Run runs the script.
func (c *Call) Run(ctx context.Context, script *job.Script) error {
	if c.err != nil {
		return c.err
	}
	return job.Execute(ctx, script, c.options)
}

package emit

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/pig2go/pig2go/rt/param"
	"github.com/pig2go/pig2go/transpile/diag"
	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/plan"
)

const runtimePath = "github.com/pig2go/pig2go/rt"

// packages are those that the emitter's own formats may name.
var packages = map[string]string{
	"rt":       runtimePath,
	"job":      runtimePath + "/job",
	"exchange": runtimePath + "/exchange",
	"joda":     runtimePath + "/joda",
	"record":   runtimePath + "/record",
	"param":    runtimePath + "/param",
	"command":  runtimePath + "/command",
	"udf":      runtimePath + "/format/udf",
	"typed":    runtimePath + "/typed",
	"fs":       "io/fs",
	"python":   runtimePath + "/python",
	"sample":   runtimePath + "/sample",
	"big":      "math/big",
	"context":  "context",
	"errors":   "errors",
	"io":       "io",
	"iter":     "iter",
	"math":     "math",
	"slices":   "slices",
	"strings":  "strings",
	"time":     "time",
}

var packagePrefix = regexp.MustCompile(`\b[a-z]+\.[A-Z%]`)

// gof is Sprintf for Go text, in which format may name the packages above. The script's text goes in only through quote.
func gof(format string, args ...any) string {
	format = packagePrefix.ReplaceAllStringFunc(format, func(match string) string {
		name, start, _ := strings.Cut(match, ".")
		if path, ok := packages[name]; ok {
			return gocode.Qual(path, start)
		}
		return match
	})
	return fmt.Sprintf(format, args...)
}

func quote(text string) string { return strconv.Quote(text) }

func list(items []string) string { return strings.Join(items, ", ") }

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// function is the Go function being written.
type function struct {
	names *gocode.Names
	// setup runs once for each worker, and reset before each batch of rows.
	setup, reset *gocode.Block
	// scratch is the *rt.Scratch in reach, and row the number of the loaded row, or -1.
	scratch, row string
	// hoisted holds the variables of setup by the expression that made them.
	hoisted map[string]string
	// waiting holds the batches of Python calls that the loop fills.
	waiting []string
	// errorReturn, if set, starts the statement that returns an error. Without it an error ends the run.
	errorReturn string
}

// hasWorker reports whether w is in reach, and with it memory that is reused from batch to batch.
func (f *function) hasWorker() bool { return f.reset != nil }

// cursor is the place where the next statement goes.
type cursor struct {
	block *gocode.Block
	// last says that nothing follows in the enclosing loop, so that continue skips only what is written next.
	last bool
}

// binding remembers what a column meant outside the current block.
type binding struct {
	column   *plan.Column
	previous *value
}

func (e *emitter) line(format string, args ...any) { e.block.Line(gof(format, args...)) }

// let names the value of a Go expression that has no effect.
func (e *emitter) let(hint, expr string) string {
	name := e.fn.names.New(hint)
	e.block.Let(expr, name)
	return name
}

// letOk is let for an expression that gives a value and whether there is one.
func (e *emitter) letOk(hint, expr string) (name, ok string) {
	name = e.fn.names.New(hint)
	ok = e.fn.names.New(name + "_ok")
	e.block.Let(expr, name, ok)
	return name, ok
}

func (e *emitter) variable(hint, typ string) string {
	name := e.fn.names.New(hint)
	e.block.Var(name, typ)
	return name
}

// hoist computes a Go expression once for each worker.
func (e *emitter) hoist(hint, expr string) string {
	if e.fn.hoisted[expr] == "" {
		e.fn.hoisted[expr] = e.fn.names.New(hint)
		e.fn.setup.Let(expr, e.fn.hoisted[expr])
	}
	return e.fn.hoisted[expr]
}

// workerVariable declares a variable that lasts as long as the worker.
func (e *emitter) workerVariable(hint, typ string) string {
	name := e.fn.names.New(hint)
	e.fn.setup.Var(name, typ)
	return name
}

// inside writes body into block. Columns that it binds are forgotten afterwards.
func (e *emitter) inside(block *gocode.Block, last bool, body func()) {
	outer, bound := e.cursor, len(e.bindings)
	e.cursor = cursor{block: block, last: last}
	body()
	for len(e.bindings) > bound {
		undone := e.bindings[len(e.bindings)-1]
		e.columns[undone.column] = undone.previous
		e.bindings = e.bindings[:len(e.bindings)-1]
	}
	e.cursor = outer
}

func (e *emitter) bind(column *plan.Column, v value) {
	e.bindings = append(e.bindings, binding{column, e.columns[column]})
	e.columns[column] = &v
}

func (e *emitter) bindAll(columns []*plan.Column, values []value) {
	for i, column := range columns {
		e.bind(column, values[i])
	}
}

// ifThen writes body to run when condition holds.
func (e *emitter) ifThen(condition string, body func()) {
	switch condition {
	case "true":
		e.inside(e.block, false, body)
	case "false":
	default:
		e.inside(e.block.Open("if "+condition).Body, false, body)
	}
}

func (e *emitter) ifElse(condition string, body, otherwise func()) {
	switch condition {
	case "true":
		e.inside(e.block, false, body)
	case "false":
		e.inside(e.block, false, otherwise)
	default:
		statement := e.block.Open("if " + condition)
		statement.Else = &gocode.Block{}
		e.inside(statement.Body, false, body)
		e.inside(statement.Else, false, otherwise)
	}
}

// onlyIf writes the rest of a row's work, to run when condition holds.
func (e *emitter) onlyIf(condition string, rest func()) {
	if !e.last || condition == "true" || condition == "false" {
		e.ifThen(condition, rest)
		return
	}
	e.block.Open("if " + gocode.Not(condition)).Body.Line("continue")
	rest()
}

func (e *emitter) loop(header string, body func()) { e.inside(e.block.Open(header).Body, true, body) }

// each loops over the elements of a slice.
func (e *emitter) each(hint, slice string, body func(element string)) {
	element := e.fn.names.New(hint)
	e.inside(e.block.Range(slice, "_", element).Body, true, func() { body(element) })
}

// eachOf loops over the one variable of an integer or an iterator.
func (e *emitter) eachOf(hint, over string, body func(element string)) {
	element := e.fn.names.New(hint)
	e.inside(e.block.Range(over, element).Body, true, func() { body(element) })
}

// collect returns a slice of what fill adds, which lasts until the batch of rows ends.
func (e *emitter) collect(hint, elementType string, fill func(add func(element string))) string {
	name := e.fn.names.New(hint)
	add := func(element string) { e.block.Assign(gof("append(%s, %s)", name, element), name) }
	if !e.fn.hasWorker() {
		e.block.Var(name, "[]"+elementType)
		fill(add)
		return name
	}
	slab := e.workerVariable(hint+"_slab", gof("rt.Slab[%s]", elementType))
	e.fn.reset.Line(slab + ".Reset()")
	e.block.Let(slab+".Open()", name)
	fill(add)
	e.block.Assign(gof("%s.Close(%s)", slab, name), name)
	return name
}

// site returns the variable that names a place in the script.
func (e *emitter) site(span diag.Span, name string) string {
	literal := siteLiteral(span, name)
	if e.batch.sites[literal] == "" {
		e.batch.sites[literal] = e.batch.names.New(name + "_site")
		e.batch.head.Let(literal, e.batch.sites[literal])
	}
	return e.batch.sites[literal]
}

func (e *emitter) siteOf(n plan.Node) string {
	return e.site(n.From().Span, cmp.Or(e.siteNames[n], n.From().Alias))
}

// closure writes a function literal that has no worker into the body of statement.
func (e *emitter) closure(statement *gocode.Statement, scratch string, body func()) {
	outer := e.fn
	e.fn = &function{names: e.batch.names.Inner(), setup: &gocode.Block{}, scratch: scratch, row: "-1", hoisted: map[string]string{}}
	statement.Body = e.fn.setup
	rest := &gocode.Block{}
	e.inside(rest, false, body)
	statement.Body.Append(rest)
	e.fn = outer
}

// workerClosure writes a function that sets a worker up and returns its loop, which has the given signature.
func (e *emitter) workerClosure(statement *gocode.Statement, signature string, loop func()) {
	e.closure(statement, "w.Scratch", func() {
		e.fn.reset = e.block.Open("return " + signature).Body
		rest := &gocode.Block{}
		e.inside(rest, false, loop)
		e.fn.reset.Append(rest)
	})
}

func siteLiteral(span diag.Span, name string) string {
	return gof("job.Site{Position: %s, Name: %s}", quote(span.Position()), quote(name))
}

// text returns the Go for a string of the script, which may hold open parameters.
func text(s string) string {
	if param.IsOpen(s) {
		return gof("j.Params.Text(%s)", quote(param.Template(s)))
	}
	return quote(s)
}

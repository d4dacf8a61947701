package emit

import (
	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/plan"
	"github.com/pig2go/pig2go/transpile/schema"
	"github.com/pig2go/pig2go/transpile/signature"
)

// userFormat declares name as a loader or storer of files that wraps the user's Go. Each file has its own instance.
func (e *emitter) userFormat(n plan.Node, name string, callee *plan.Callee) {
	switch callee.Func.Form {
	case signature.Record:
		literal := gof("udf.LineLoader{Name: %s, Inflate: func(sc *rt.Scratch, line string) (rt.Tuple, error)", quote(callee.Name))
		e.adapter(name, literal, "sc", "nil, ", func() { e.inflate(n, callee) })
	case signature.Loader:
		literal := gof("udf.Loader{Name: %s, Load: func(in io.Reader, give func(rt.Tuple) bool) error", quote(callee.Name))
		e.adapter(name, literal, heapScratch, "", func() { e.userLoad(n, callee, e.ownInstance(callee), "in") })
	default:
		literal := gof("udf.Storer{Name: %s, Store: func(dst io.Writer, in iter.Seq[rt.Tuple]) error", quote(callee.Name))
		e.adapter(name, literal, heapScratch, "", func() { e.userStore(callee, e.ownInstance(callee), "dst") })
	}
}

func takesLocation(f *plan.Format) bool {
	return f != nil && f.Shape == plan.UserGo && f.Func.ByLocation
}

// locationFormat declares a loader or storer that takes the location itself, and returns its name.
// Its one instance is made before the batch runs, so that a wrong argument costs no work.
func (e *emitter) locationFormat(n plan.Node, callee *plan.Callee, location string) string {
	instance := e.batch.names.New(callee.Name)
	e.block.Let(e.construct(callee), instance)
	if callee.Func.Form == signature.Loader {
		name := e.batch.names.New(n.From().Alias + "_loader")
		literal := gof("udf.LocationLoader{Name: %s, Load: func(give func(rt.Tuple) bool) error", quote(callee.Name))
		e.adapter(name, literal, heapScratch, "", func() { e.userLoad(n, callee, instance, text(location)) })
		return name
	}
	name := e.batch.names.New(n.From().Alias + "_storer")
	literal := gof("udf.LocationStorer{Name: %s, Store: func(in iter.Seq[rt.Tuple]) error", quote(callee.Name))
	e.adapter(name, literal, heapScratch, "", func() { e.userStore(callee, instance, text(location)) })
	return name
}

// adapter declares name as a struct literal that ends in a function, which returns any error after otherResults.
func (e *emitter) adapter(name, literal, scratch, otherResults string, body func()) {
	statement := e.block.Let(literal, name)
	statement.Closing = "}"
	e.closure(statement, scratch, func() {
		e.fn.errorReturn = "return " + otherResults
		body()
	})
}

func (e *emitter) ownInstance(callee *plan.Callee) string {
	c := callee.Func.Constructor
	if c == nil {
		return e.variable(callee.Name, e.instanceType(callee.Func))
	}
	return e.invoke(e.declared(callee.Func.Package, c.Name), e.constructorArguments(callee), c.ReturnsError, callee.Name, "")
}

// tupleFromGo returns the Go for the rt.Tuple of one of the user's rows. Fields that the script does not read are null.
func (e *emitter) tupleFromGo(n plan.Node, row string, callee *plan.Callee) string {
	v := e.result(row, callee)
	if v.typ.Kind != schema.Tuple {
		return e.dynamicTuple([]value{v})
	}
	if load, ok := n.(*plan.Load); ok && len(v.fields) == len(load.Row.Columns) {
		for i, column := range load.Row.Columns {
			if !e.batch.flow.Wanted[n].Has(column) {
				v.fields[i] = e.null(column.Type)
			}
		}
	}
	return e.orZero(e.cast(v, schema.OpenTuple(), subject{}))
}

func (e *emitter) inflate(n plan.Node, callee *plan.Callee) {
	f := callee.Func
	row, err := e.variable("row", e.declared(f.Package, f.Name)), e.fn.names.New("err")
	if f.Inflates {
		line := e.toGo(present(textType, "line"), &signature.GoType{Kind: signature.String}, ownsArguments(f))
		e.block.Define(gof("%s.Inflate(%s)", row, line), err)
	} else {
		e.ifThen(gof(`strings.TrimSpace(line) == ""`), func() { e.line("return nil, nil") })
		e.block.Define(gof("%s([]byte(line), &%s)", e.declared("encoding/json", "Unmarshal"), row), err)
	}
	e.failOn(err, "")
	e.line("return %s, nil", e.tupleFromGo(n, row, callee))
}

func (e *emitter) userMethod(callee *plan.Callee, method string, args ...string) string {
	return gof("%s(%s)", method, list(append(e.outsideWorker(callee, callee.Func.Call), args...)))
}

func (e *emitter) userLoad(n plan.Node, callee *plan.Callee, instance, source string) {
	row, err := e.fn.names.New("row"), e.fn.names.New("err")
	e.inside(e.block.Range(e.userMethod(callee, instance+".Load", source), row, err).Body, true, func() {
		e.failOn(err, "")
		e.ifThen(gof("!give(%s)", e.tupleFromGo(n, row, callee)), func() { e.line("break") })
	})
	e.line("return nil")
}

func (e *emitter) userStore(callee *plan.Callee, instance, target string) {
	t, rows, yield := callee.Func.Result, e.fn.names.New("rows"), e.fn.names.New("yield")
	statement := e.block.Let(gof("func(%s func(%s) bool)", yield, e.spell(t)), rows)
	statement.Body = &gocode.Block{}
	e.inside(statement.Body, false, func() {
		e.eachOf("row", "in", func(row string) {
			v := present(schema.OpenTuple(), row)
			if t.Pig().Kind != schema.Tuple {
				v = e.field(v, 0)
			}
			e.ifFits(e.cast(v, t.Pig(), subject{}), t, ownsArguments(callee.Func), func(expr string) {
				e.ifThen(gof("!%s(%s)", yield, expr), func() { e.line("return") })
			})
		})
	})
	e.line("return %s", e.userMethod(callee, instance+".Store", target, rows))
}

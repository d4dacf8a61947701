package emit

import (
	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/plan"
	"github.com/pig2go/pig2go/transpile/schema"
	"github.com/pig2go/pig2go/transpile/signature"
)

// userFormat declares name as a loader or storer that wraps the user's Go.
func (e *emitter) userFormat(name string, callee *plan.Callee) {
	wrap := func(adapter, parameters, scratch string, body func()) {
		statement := e.block.Let(adapter+"(func"+parameters, name)
		statement.Closing = ")"
		e.closure(statement, scratch, body)
	}
	switch callee.Func.Form {
	case signature.Record:
		wrap(gof("udf.LineLoader"), gof("(sc *rt.Scratch, line string) (rt.Tuple, error)"), "sc", func() { e.inflate(callee) })
	case signature.Loader:
		wrap(gof("udf.Loader"), gof("(in io.Reader) iter.Seq2[rt.Tuple, error]"), heapScratch, func() { e.userLoad(callee) })
	default:
		wrap(gof("udf.Storer"), gof("(dst io.Writer, in iter.Seq[rt.Tuple]) error"), heapScratch, func() { e.userStore(callee) })
	}
}

// tupleFromGo returns the Go for the rt.Tuple of one of the user's rows.
func (e *emitter) tupleFromGo(row string, callee *plan.Callee) string {
	e.blame(callee)
	v := e.result(row, callee)
	if v.typ.Kind != schema.Tuple {
		return e.dynamicTuple([]value{v})
	}
	return e.orZero(e.cast(v, schema.OpenTuple(), subject{}))
}

func (e *emitter) inflate(callee *plan.Callee) {
	f := callee.Func
	row, err := e.variable("row", e.declared(f.Package, f.Name)), e.fn.names.New("err")
	if f.Inflates {
		e.block.Define(row+".Inflate(line)", err)
	} else {
		e.block.Define(gof("%s([]byte(line), &%s)", e.declared("encoding/json", "Unmarshal"), row), err)
	}
	e.ifThen(err+" != nil", func() { e.line("return nil, %s", err) })
	e.line("return %s, nil", e.tupleFromGo(row, callee))
}

func (e *emitter) userMethod(callee *plan.Callee, method string, args ...string) string {
	instance := e.let(callee.Name, e.construct(callee))
	return gof("%s.%s(%s)", instance, method, list(append(e.outsideWorker(callee, callee.Func.Call), args...)))
}

func (e *emitter) userLoad(callee *plan.Callee) {
	yield, row, err := e.fn.names.New("yield"), e.fn.names.New("row"), e.fn.names.New("err")
	e.inside(e.block.Open(gof("return func(%s func(rt.Tuple, error) bool)", yield)).Body, false, func() {
		e.inside(e.block.Range(e.userMethod(callee, "Load", "in"), row, err).Body, true, func() {
			e.ifThen(err+" != nil", func() {
				e.line("%s(nil, %s)", yield, err)
				e.line("return")
			})
			e.ifThen(gof("!%s(%s, nil)", yield, e.tupleFromGo(row, callee)), func() { e.line("return") })
		})
	})
}

func (e *emitter) userStore(callee *plan.Callee) {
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
	e.line("return %s", e.userMethod(callee, "Store", "dst", rows))
}

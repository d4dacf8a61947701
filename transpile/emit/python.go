package emit

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/pig2go/pig2go/rt/python"
	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/plan"
)

// pythonPool returns the batch's variable for the processes of a file, whose text it embeds in the program.
func (e *emitter) pythonPool(file *python.File) string {
	path := (*file)[0].Path
	hint := strings.TrimSuffix(path, ".py")
	if e.embedded[file] == "" {
		name := e.topLevelName(hint + "_py")
		e.embedded[file] = name
		e.types = append(e.types, gocode.Comment(name+" is "+path+", with the modules beside it that it imports."),
			jen.Var().Id(name).Op("=").Add(gocode.Expr(literal(*file, verbatim))))
	}
	if e.batch.pools[file] == "" {
		e.batch.pools[file] = e.batch.names.New(hint + "_pool")
		e.batch.head.Let(gof("python.NewPool(j, %s)", e.embedded[file]), e.batch.pools[file])
	}
	return e.batch.pools[file]
}

func (e *emitter) pythonFunction(x *plan.Call) string {
	worker := "0"
	if e.fn.hasWorker() {
		worker = "w.Index"
	}
	return gof("%s.Function(%s, %s, %s)", e.pythonPool(x.Python), worker, e.site(x.Span, x.Name), quote(x.Func.Name))
}

func (e *emitter) pythonArguments(x *plan.Call) string {
	args := e.arguments(&x.Callee, e.exprs(x.Args))
	if x.Rest != nil {
		args = e.withRest(x.Func, args, len(args), e.operand(x.Rest))
	}
	return list(args)
}

// pythonCall writes a call that waits for its own result.
func (e *emitter) pythonCall(x *plan.Call) value {
	function := e.hoist(x.Func.Name+"_function", e.pythonFunction(x))
	result := e.invoke(function+".Call", []string{e.fn.scratch, e.pythonArguments(x)}, false, x.Func.Name, "")
	return fromNullable(x.T, result)
}

// batchedCallOf returns the call in a batched Extend.
func batchedCallOf(n *plan.Extend) *plan.Call {
	if choice, ok := n.Value.(*plan.Choice); ok {
		return choice.Then.(*plan.Call)
	}
	return n.Value.(*plan.Call)
}

// await puts the current row, and its call if it makes one, in the python.Batch named calls.
func (e *emitter) await(calls string, n *plan.Extend, carried []*plan.Column) {
	values, condition := mapped(carried, e.column), "true"
	if choice, ok := n.Value.(*plan.Choice); ok {
		condition = e.expr(choice.Condition).whenTrue()
	}
	buffer := e.let("encoded", calls+".Begin()")
	e.encodeAll(buffer, values)
	e.ifElse(condition,
		func() { e.line("%s.Call(%s, %s)", calls, buffer, e.pythonArguments(batchedCallOf(n))) },
		func() { e.line("%s.Skip(%s)", calls, buffer) })
}

// eachAnswered writes body for each python.Row of rows.
func (e *emitter) eachAnswered(rows string, n *plan.Extend, carried []*plan.Column, body func()) {
	e.each("row", rows, func(row string) {
		e.bindDecoded(carried, row+".Carried")
		e.bind(n.Column, fromNullable(n.Column.Type, row+".Result"))
		body()
	})
}

// batchedCall has the current row wait for its call, and writes next as the loop that the batch resumes.
func (e *emitter) batchedCall(n *plan.Extend, next func()) {
	calls, carried := e.fn.names.New(n.Column.Name+"_calls"), e.carried(n)
	e.await(calls, n, carried)
	e.fn.waiting = append(e.fn.waiting, calls)

	// The loop is declared after it is written, and so after whatever it adds to the worker's setup.
	declaration, rows, loadedRow := &gocode.Block{}, e.fn.names.New("answered"), e.fn.row
	statement := declaration.Let(gof("%s.Batch(func(%s []python.Row)", e.pythonFunction(batchedCallOf(n)), rows), calls)
	statement.Body, statement.Closing, e.fn.row = &gocode.Block{}, ")", "-1"
	e.inside(statement.Body, false, func() { e.eachAnswered(rows, n, carried, next) })
	e.fn.row = loadedRow
	e.fn.setup.Append(declaration)
}

// nestedCalls makes the calls for all rows of a nested plan, and then writes body for each.
func (e *emitter) nestedCalls(n *plan.Extend, p nestedPlan, body func()) {
	calls, carried := e.fn.names.New(n.Column.Name+"_calls"), e.carriedIn(p.input(), n)
	e.fn.setup.Let(e.pythonFunction(batchedCallOf(n))+".BagBatch()", calls)
	e.eachRow(p.input(), func() { e.await(calls, n, carried) })
	e.eachAnswered(calls+".Rows()", n, carried, body)
}

// flushCalls ends a loop with the calls that wait. A batch comes before those that its rows go on to.
func (e *emitter) flushCalls() {
	for _, calls := range e.fn.waiting {
		e.line("%s.Flush()", calls)
	}
}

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

// batchedCall puts the current row in a python.Batch, and writes next as the loop that the batch resumes.
func (e *emitter) batchedCall(n *plan.Extend, next func()) {
	carried := e.carried(n)
	e.load(carried)
	call, condition := n.Value, "true"
	if choice, ok := call.(*plan.Choice); ok {
		call, condition = choice.Then, e.expr(choice.Condition).whenTrue()
	}
	x := call.(*plan.Call)
	calls := e.fn.names.New(x.Func.Name + "_calls")
	buffer := e.let("encoded", calls+".Begin()")
	e.encodeAll(buffer, mapped(carried, e.column))
	e.ifElse(condition,
		func() { e.line("%s.Call(%s, %s)", calls, buffer, e.pythonArguments(x)) },
		func() { e.line("%s.Skip(%s)", calls, buffer) })
	e.fn.waiting = append(e.fn.waiting, calls)

	// The loop is declared after it is written, and so after whatever it adds to the worker's setup.
	declaration, rows, loadedRow := &gocode.Block{}, e.fn.names.New("answered"), e.fn.row
	statement := declaration.Let(gof("%s.Batch(func(%s []python.Row)", e.pythonFunction(x), rows), calls)
	statement.Body, statement.Closing, e.fn.row = &gocode.Block{}, ")", "-1"
	e.inside(statement.Body, false, func() {
		e.each("row", rows, func(row string) {
			e.bindDecoded(carried, row+".Carried")
			e.bind(n.Column, fromNullable(x.T, row+".Result"))
			next()
		})
	})
	e.fn.row = loadedRow
	e.fn.setup.Append(declaration)
}

// flushCalls ends a loop with the calls that wait. A batch comes before those that its rows go on to.
func (e *emitter) flushCalls() {
	for _, calls := range e.fn.waiting {
		e.line("%s.Flush()", calls)
	}
}

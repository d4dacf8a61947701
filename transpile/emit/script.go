package emit

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/pig2go/pig2go/rt/param"
	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/optimize"
	"github.com/pig2go/pig2go/transpile/plan"
)

// script writes the entry point, the job.Script and the functions that it runs.
func (e *emitter) script(r *optimize.Result) {
	e.findEndpoints(r)
	script, run := e.entry(r.Program), e.topLevelName("run")
	e.file.Add(gocode.Comment(script + " is " + e.scriptName + ", compiled."))
	e.file.Var().Id(script).Op("=").Add(gocode.Expr(e.scriptLiteral(r.Program, run)))

	steps := &gocode.Block{}
	var batches []jen.Code
	e.inside(steps, false, func() {
		for _, step := range r.Steps {
			switch step := step.(type) {
			case *plan.Print:
				e.print(step)
			case *plan.Command:
				e.command(step)
			case *plan.Batch:
				name := e.topLevelName(batchHint(r.Flows[step]))
				e.line("%s(j)", name)
				batches = append(batches, jobFunc(name, e.batchBody(r.Flows[step])))
			}
		}
	})
	e.file.Add(jobFunc(run, steps))
	for _, function := range batches {
		e.file.Add(function)
	}
}

func jobFunc(name string, body *gocode.Block) jen.Code {
	return jen.Line().Func().Id(name).Params(jen.Id("j").Op("*").Qual(packages["job"], "Job")).Block(body.Code()...)
}

func batchHint(flow *optimize.Flow) string {
	last := flow.Nodes[len(flow.Nodes)-1].(*plan.Write)
	switch {
	case last.Sample:
		return "illustrate_" + last.Alias
	case last.Output.Format == nil:
		return "dump_" + last.Alias
	}
	return "store_" + last.Alias
}

func (e *emitter) scriptLiteral(p *plan.Program, run string) string {
	fields := "Name: " + quote(e.scriptName) + ",\n"
	if len(p.Params) > 0 {
		fields += "Params: " + literal(p.Params, verbatim) + ",\n"
	}
	fields += endpointsField("Inputs", e.inputs) + endpointsField("Outputs", e.outputs)
	return gof("job.Script{\n%sRun: %s,\n}", fields, run)
}

// entry writes the way into the script, and returns the name of its job.Script.
func (e *emitter) entry(p *plan.Program) string {
	if e.options.CheckRuntime {
		e.file.Add(gocode.Comment("If this does not compile, the file is for another version of pig2go than the one in go.mod: generate it again."))
		e.file.Const().Id("_").Op("=").Add(gocode.Expr(gof("job.IfUndefinedRunGoGenerateV1"))).Line()
	}
	script := e.options.Func + "Script"
	switch {
	case e.options.IsTyped():
		e.typedFunction(p, script)
	case !e.options.isLibrary():
		script = e.names.New("script")
		e.file.Func().Id("main").Params().Block(gocode.Expr(gof("job.Main(&%s)", script)))
	}
	return script
}

func (e *emitter) print(p *plan.Print) {
	if p.Path == "" {
		e.line("j.Print(%s)", quote(p.Text))
		return
	}
	e.line("command.Save(j, %s, %s, %s, %s)", siteLiteral(p.Span, "explain"), text(p.Path), quote(p.Name), quote(p.Text))
}

func (e *emitter) command(c *plan.Command) {
	if c.Variable != "" {
		e.block.Comment(c.Span.FileLine() + ": a secret, which is left out of the program")
		e.line("j.SetFromEnvironment(%s, %s)", quote(c.Words[0]), quote(c.Variable))
		return
	}
	e.quoteStatement(c.Span)
	if c.Done && c.Name == "cd" {
		// The folder may be gone by now.
		e.line("j.Move(j.Paths().Into(%s))", text(strings.Join(c.Words, "")))
		return
	}
	args := append([]string{"j", siteLiteral(c.Span, c.Name), quote(c.Name), commandText(c.Line)}, mapped(c.Words, text)...)
	if param.IsOpen(c.Line) && c.Name != "set" {
		// One value may hold several words.
		args = append(args[:4], gof("j.Params.Words(%s)...", quote(param.Template(c.Line))))
	}
	e.line("command.Run(%s)", list(args))
}

// commandText is text for a shell command, in which a value keeps its backslashes.
func commandText(s string) string {
	if param.IsOpen(s) {
		return gof("j.Params.Command(%s)", quote(param.Template(s)))
	}
	return quote(s)
}

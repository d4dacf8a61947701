package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/pig2go/pig2go/rt/job"
	"github.com/pig2go/pig2go/rt/param"
	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/optimize"
	"github.com/pig2go/pig2go/transpile/plan"
)

// script writes the entry point, the job.Script and the functions that it runs.
func (e *emitter) script(r *optimize.Result) {
	script, run := e.options.Func+"Script", e.topLevelName("run")
	if e.isLibrary() {
		e.libraryEntry(r, script)
	} else {
		script = e.names.New("script")
		e.file.Func().Id("main").Params().Block(gocode.Expr(gof("job.Main(&%s)", script)))
	}
	e.file.Add(gocode.Comment(script + " is " + r.Program.Name + ", compiled."))
	e.file.Var().Id(script).Op("=").Add(gocode.Expr(scriptLiteral(r, run)))

	steps := &gocode.Block{}
	var batches []jen.Code
	e.inside(steps, false, func() {
		for _, step := range r.Steps {
			switch step := step.(type) {
			case *plan.Print:
				e.line("j.Print(%s)", quote(step.Text))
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

func scriptLiteral(r *optimize.Result, run string) string {
	var inputs, outputs []job.Endpoint
	add := func(endpoints *[]job.Endpoint, alias, path string) {
		if endpoint := (job.Endpoint{Alias: alias, Path: param.Template(path)}); !slices.Contains(*endpoints, endpoint) {
			*endpoints = append(*endpoints, endpoint)
		}
	}
	for n := range r.Nodes() {
		if load, ok := n.(*plan.Load); ok {
			add(&inputs, load.Alias, load.Path)
		}
		if write, ok := n.(*plan.Write); ok && !write.Sample {
			add(&outputs, write.Alias, write.Output.Path)
		}
	}
	fields := "Name: " + quote(r.Program.Name) + ",\n"
	if len(r.Program.Params) > 0 {
		fields += "Params: " + literal(r.Program.Params, verbatim) + ",\n"
	}
	if len(inputs) > 0 {
		fields += "Inputs: " + literal(inputs, verbatim) + ",\n"
	}
	if len(outputs) > 0 {
		fields += "Outputs: " + literal(outputs, verbatim) + ",\n"
	}
	return gof("job.Script{\n%sRun: %s,\n}", fields, run)
}

func (e *emitter) libraryEntry(r *optimize.Result, script string) {
	e.file.Add(gocode.Comment(e.options.Func + " runs " + r.Program.Name + "."))
	e.file.Func().Id(e.options.Func).Params(gocode.Expr(gof("ctx context.Context, options job.Options"))).Error().Block(
		jen.Return(gocode.Expr(gof("job.Execute(ctx, &%s, options)", script))))
}

func (e *emitter) command(c *plan.Command) {
	e.quoteStatement(c.Span)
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

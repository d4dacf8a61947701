package emit

import (
	"slices"

	"github.com/pig2go/pig2go/transpile/optimize"
	"github.com/pig2go/pig2go/transpile/plan"
)

// stage writes one fused loop.
func (e *emitter) stage(s *optimize.Stage) {
	batchType := e.batchType(s.Source)
	var sinks []string
	for _, edge := range s.Sinks {
		sinks = append(sinks, e.batch.operators[edge.Node])
	}
	settings := gof("Site: %s,\nSource: %s,\nSinks: []job.Sink{%s},\n", e.siteOf(s.Source), e.batch.operators[s.Source], list(sinks))
	if len(s.After) > 0 {
		settings += gof("After: []job.Sink{%s},\n", list(mapped(s.After, func(keep *plan.Keep) string { return e.batch.operators[keep] })))
	}
	if s.Serial {
		settings += "Serial: true,\n"
	}
	e.line("")
	statement := e.block.Open(gof("job.AddStage(b, job.Stage[%s]{\n%sStart: func(w *job.Worker) func(%[1]s)", batchType, settings))
	statement.Closing = ",\n})"
	e.quoted = s.Source.From().Span
	e.workerClosure(statement, "func(in "+batchType+")", func() {
		e.read(s.Source, func() { e.consume(s.Source) })
		e.flushCalls()
	})
}

// consume writes everything that happens to a row of n within the stage.
func (e *emitter) consume(n plan.Node) {
	edges := e.batch.flow.Consumers[n]
	if len(edges) == 1 {
		e.follow(edges[0])
		return
	}
	// A field that several branches need is read once, before them.
	var earlier optimize.ColumnSet
	for _, edge := range edges {
		taken := e.batch.flow.Taken(edge).List()
		e.load(slices.DeleteFunc(slices.Clone(taken), func(column *plan.Column) bool { return !earlier.Has(column) }))
		earlier.Add(taken...)
	}
	for i, edge := range edges {
		e.inside(e.block, e.last && i == len(edges)-1, func() { e.follow(edge) })
	}
}

// load reads the fields among columns that have not been read yet.
func (e *emitter) load(columns []*plan.Column) {
	for _, column := range columns {
		e.column(column)
	}
}

func (e *emitter) follow(edge optimize.Edge) {
	n := edge.Node
	e.quoteStatement(n.From().Span)
	// Fields are read where every later use can see them: not within an expression, and not once for each member.
	switch n.(type) {
	case *plan.Extend, *plan.Filter, *plan.Assert, *plan.Order:
		e.load(e.batch.flow.Own(edge))
	default:
		e.load(e.batch.flow.Taken(edge).List())
	}
	switch union, isUnion := n.(*plan.Union); {
	case isUnion:
		e.bindAll(union.Columns, mapped(union.Branches[edge.Input].Columns, e.column))
		e.consume(n)
	case optimize.Fuses(n):
		e.step(n, func() { e.consume(n) })
	default:
		e.put(edge)
	}
}

package emit

import (
	"github.com/pig2go/pig2go/rt/python"
	"github.com/pig2go/pig2go/transpile/diag"
	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/optimize"
	"github.com/pig2go/pig2go/transpile/plan"
	"github.com/pig2go/pig2go/transpile/schema"
)

// batch is the function being written for one batch of outputs.
type batch struct {
	flow  *optimize.Flow
	names *gocode.Names
	// head declares what every stage can use.
	head *gocode.Block
	// tail runs after the stages.
	tail *gocode.Block
	// These hold the names of variables.
	operators, storers map[plan.Node]string
	sites              map[string]string
	instances          map[*plan.Call]string
	pools              map[*python.File]string
}

// batchBody returns the statements that declare a flow's operators, add its stages and run them.
func (e *emitter) batchBody(flow *optimize.Flow) *gocode.Block {
	e.batch = &batch{
		flow: flow, names: e.names.Inner(), head: &gocode.Block{}, tail: &gocode.Block{},
		operators: map[plan.Node]string{}, storers: map[plan.Node]string{},
		sites: map[string]string{}, instances: map[*plan.Call]string{}, pools: map[*python.File]string{},
	}
	body := &gocode.Block{}
	e.inside(body, false, func() {
		e.line("")
		e.line("b := j.NewBatch()")
		for _, n := range flow.Nodes {
			if !optimize.Fuses(n) {
				e.declare(n)
			}
		}
		for _, stage := range flow.Stages {
			e.stage(stage)
		}
		e.line("b.Run()")
	})
	e.batch.head.Append(body)
	e.batch.head.Append(e.batch.tail)
	return e.batch.head
}

// declare makes the source or sink for a node that ends or starts a stage.
func (e *emitter) declare(n plan.Node) {
	hint := n.From().Alias
	switch n.(type) {
	case *plan.Write:
		hint += "_out"
	case *plan.Keep:
		hint += "_scalar"
	}
	name := e.batch.names.New(hint)
	e.batch.operators[n] = name
	e.line("")
	e.quoted = diag.Span{}
	e.quoteStatement(n.From().Span)
	switch n := n.(type) {
	case *plan.Load:
		e.declareLoad(n, name)
	case *plan.Write:
		e.declareWrite(n, name)
	case *plan.Stream:
		e.declareStream(n, name)
	default:
		e.declareExchange(n, name)
	}
}

func (e *emitter) declareExchange(n plan.Node, name string) {
	create := func(kind string, args ...string) {
		e.block.Let(gof("exchange.New%s(%s)", kind, list(append([]string{"b", e.siteOf(n)}, args...))), name)
	}
	switch n := n.(type) {
	case *plan.Aggregation:
		e.declareAggregation(n, name, n.Keys)
	case *plan.Distinct:
		e.declareAggregation(n, name, n.Row.Columns)
	case *plan.Group:
		create("Groups", gof("%d", len(n.Inputs)), e.keyOptions(n, columnTypes(n.Keys)))
	case *plan.Join:
		if left, right := n.Inputs[0], n.Inputs[1]; len(left.Keys) > 0 {
			create("Join", gof("%t, %t", left.Preserved, right.Preserved), e.keyOptions(n, mapped(left.Keys, plan.Expr.Type)))
		} else {
			create("Cross", gof("%t", e.batch.flow.Ordered[n]))
		}
	case *plan.Order:
		create("Sort", e.limit(n.Limit))
	case *plan.Limit:
		create("Sequence", e.limit(n.Count))
	case *plan.Keep:
		create("Scalar")
	case *plan.Hold:
		create("Sequence", "nil")
	case *plan.Rank:
		if len(n.Keys) > 0 {
			create("Rank", gof("%t", n.Dense))
		} else {
			create("Sequence", "nil")
		}
	}
	// One stage reads each operator, however many branches it then has.
	if _, isScalar := n.(*plan.Keep); !isScalar {
		e.line("%s.ReadOnce()", name)
	}
	if parallel := n.From().Parallel; parallel != "" {
		e.line("%s.Parallel(%s)", name, text(parallel))
	}
}

// keyOptions returns the exchange.Options of an operator that matches keys of these types.
func (e *emitter) keyOptions(n plan.Node, keys []*schema.Type) string {
	var settings []string
	if e.batch.flow.Ordered[n] {
		settings = append(settings, "Ordered: true")
	}
	if len(keys) > 0 && readableKeys(keys) {
		name := e.batch.names.New(e.batch.operators[n] + "_order")
		e.closure(e.block.Let("func(dst, key []byte) []byte", name), "nil", func() {
			r := e.newReader("key")
			for _, t := range keys {
				e.sortKey("dst", e.decode(r, "part", t))
			}
			e.line("return dst")
		})
		settings = append(settings, "SortKey: "+name)
	}
	return gof("exchange.Options{%s}", list(settings))
}

// limit returns the exchange.Limit that computes count, which may be nil.
func (e *emitter) limit(count plan.Expr) string {
	if count == nil {
		return "nil"
	}
	name := e.batch.names.New("limit")
	e.closure(e.block.Let("func() int64", name), heapScratch, func() { e.line("return %s", e.count(count)) })
	return name
}

// heapScratch stands in for a worker's Scratch where there is no worker.
var heapScratch = gof("(*rt.Scratch)(nil)")

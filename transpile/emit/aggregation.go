package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/optimize"
	"github.com/pig2go/pig2go/transpile/plan"
	"github.com/pig2go/pig2go/transpile/schema"
)

// addends are the values that a row brings to the totals of an aggregation, each once.
type addends struct {
	exprs []plan.Expr
}

func addendsOf(in plan.AggregationInput) *addends {
	a := &addends{}
	for _, total := range in.Totals {
		if total.When != nil {
			a.index(total.When)
		}
		for _, arg := range total.Args {
			a.index(arg)
		}
	}
	return a
}

// addendValues computes the addends of a row. Of a condition it matters only whether it is true.
func (e *emitter) addendValues(in plan.AggregationInput) []value {
	return mapped(addendsOf(in).exprs, func(x plan.Expr) value {
		isArgument := slices.ContainsFunc(in.Totals, func(total plan.Total) bool {
			return slices.ContainsFunc(total.Args, func(arg plan.Expr) bool { return sameValue(x, arg) })
		})
		if isArgument {
			return e.operand(x)
		}
		return present(booleanType, e.expr(x).whenTrue())
	})
}

// index returns the position of x, adding it if need be.
func (a *addends) index(x plan.Expr) int {
	i := slices.IndexFunc(a.exprs, func(other plan.Expr) bool { return sameValue(x, other) })
	if i < 0 {
		i, a.exprs = len(a.exprs), append(a.exprs, x)
	}
	return i
}

// sameValue recognizes the repeats that scripts have, such as the SUM and the AVG of one field.
func sameValue(a, b plan.Expr) bool {
	switch a := a.(type) {
	case *plan.Ref:
		b, ok := b.(*plan.Ref)
		return ok && a.Column == b.Column
	case *plan.Cast:
		b, ok := b.(*plan.Cast)
		return ok && schema.Same(a.T, b.T) && sameValue(a.Value, b.Value)
	case *plan.Unary:
		b, ok := b.(*plan.Unary)
		return ok && a.Op == b.Op && sameValue(a.Value, b.Value)
	}
	return a == b
}

// state is the struct that holds one key's totals.
type state struct {
	name   string
	fields map[*plan.Column]string
}

func totalsOf(n *plan.Aggregation) []plan.Total {
	var totals []plan.Total
	for _, in := range n.Inputs {
		totals = append(totals, in.Totals...)
	}
	return totals
}

func (e *emitter) stateType(n plan.Node) string {
	if aggregation, ok := n.(*plan.Aggregation); ok && len(totalsOf(aggregation)) > 0 {
		return e.stateOf(aggregation).name
	}
	return "struct{}"
}

func (e *emitter) stateOf(n *plan.Aggregation) *state {
	if s := e.states[n]; s != nil {
		return s
	}
	s, names := &state{name: e.topLevelName(n.Alias + "_totals"), fields: map[*plan.Column]string{}}, gocode.NewNames()
	var fields []jen.Code
	for _, total := range totalsOf(n) {
		s.fields[total.Column] = names.New(total.Column.Name)
		fields = append(fields, jen.Id(s.fields[total.Column]).Add(gocode.Expr(e.instanceType(total.Func))))
	}
	e.states[n] = s
	e.types = append(e.types, gocode.Comment(s.name+" is what "+n.Alias+" keeps for each key."), jen.Type().Id(s.name).Struct(fields...))
	return s
}

// declareAggregation makes the operator for an Aggregation, or for a Distinct, which is one with no totals.
func (e *emitter) declareAggregation(n plan.Node, name string, keys []*plan.Column) {
	settings := []string{"Options: " + e.keyOptions(n, columnTypes(keys))}
	if !readableKeys(columnTypes(keys)) {
		settings = append(settings, "KeepValue: true")
	}
	if inputs := len(plan.Inputs(n)); inputs > 1 {
		settings = append(settings, gof("Inputs: %d", inputs))
	}
	if aggregation, ok := n.(*plan.Aggregation); ok && len(totalsOf(aggregation)) > 0 {
		settings = append(settings, e.declareTotals(aggregation, name)...)
	}
	e.block.Let(gof("exchange.NewAggregation(b, %s, exchange.Aggregate[%s]{%s})", e.siteOf(n), e.stateType(n), list(settings)), name)
}

// declareTotals writes the functions that work on a key's state, and returns them as fields of exchange.Aggregate.
func (e *emitter) declareTotals(n *plan.Aggregation, name string) []string {
	s, totals := e.stateOf(n), totalsOf(n)
	add, merge := e.batch.names.New("add_to_"+name), e.batch.names.New("merge_"+name)
	loop := gof("func(input int, records []exchange.Record, states []*%s)", s.name)
	e.workerClosure(e.block.Let(gof("func(w *job.Worker) %s", loop), add), loop, func() {
		for i, in := range n.Inputs {
			condition := "true"
			if len(n.Inputs) > 1 {
				condition = gof("input == %d", i)
			}
			e.ifThen(condition, func() { e.addRecords(n, in) })
		}
	})
	e.closure(e.block.Let(gof("func(into, from *%s)", s.name), merge), "nil", func() {
		for _, total := range totals {
			e.merge("into."+s.fields[total.Column], "from."+s.fields[total.Column], &total.Callee)
		}
	})
	settings := []string{"Add: " + add, "Merge: " + merge}
	constructed := slices.DeleteFunc(totals, func(total plan.Total) bool { return total.Func.Constructor == nil })
	if len(constructed) == 0 {
		return settings
	}
	prepare := e.batch.names.New("init_" + name)
	e.closure(e.block.Let(gof("func(into *%s)", s.name), prepare), "nil", func() {
		for _, total := range constructed {
			e.line("into.%s = %s", s.fields[total.Column], e.construct(&total.Callee))
		}
	})
	return append(settings, "Init: "+prepare)
}

// putAddends hands a row to an aggregation. With no keys there is nothing to look up, so the row is added in place.
func (e *emitter) putAddends(n *plan.Aggregation, edge optimize.Edge) {
	in, writer := n.Inputs[edge.Input], e.writer(edge)
	keys, values := e.exprs(in.Keys), e.addendValues(in)
	put := func() { e.putKeyed(writer, keys, values, groupKeys(n.NullsApart)) }
	if len(keys) > 0 || len(in.Totals) == 0 {
		put()
		return
	}
	totals := e.let("totals", e.batch.operators[n]+".Only(w)")
	e.ifElse(totals+" != nil", func() { e.addRow(n, in, totals, values) }, put)
}

func (e *emitter) addRecords(n *plan.Aggregation, in plan.AggregationInput) {
	e.eachOf("i", "records", func(i string) {
		r := e.valueReader(n.Keys, "records["+i+"].Value()")
		values := mapped(addendsOf(in).exprs, func(x plan.Expr) value { return e.decode(r, hintFor(x), x.Type()) })
		e.addRow(n, in, e.let("totals", "states["+i+"]"), values)
	})
}

// addRow adds the addends of one row to the state named totals.
func (e *emitter) addRow(n *plan.Aggregation, in plan.AggregationInput, totals string, values []value) {
	s, addends := e.stateOf(n), addendsOf(in)
	addend := func(x plan.Expr) value { return values[addends.index(x)] }
	for _, total := range in.Totals {
		state, counted := totals+"."+s.fields[total.Column], "true"
		if total.When != nil {
			counted = addend(total.When).whenTrue()
		}
		if total.When != nil && optimize.Counts(total.Func) {
			e.line("%s.AddIf(%s)", state, counted)
			continue
		}
		e.ifThen(counted, func() { e.add(state, &total.Callee, mapped(total.Args, addend)) })
	}
}

func hintFor(x plan.Expr) string {
	if reads := optimize.Reads(x); len(reads) == 1 {
		return reads[0].Name
	}
	return "addend"
}

func (e *emitter) readTotals(n *plan.Aggregation, result string) {
	e.bindKeys(n.Keys, result+".Key()", result+".Value()")
	for _, total := range totalsOf(n) {
		v := e.total(result+".State."+e.stateOf(n).fields[total.Column], &total.Callee)
		e.bind(total.Column, e.named(total.Column.Name, v))
	}
}

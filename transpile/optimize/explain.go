package optimize

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/pig2go/pig2go/rt/param"
	"github.com/pig2go/pig2go/transpile/plan"
)

// Explain describes the stages of a program, as text or as a Graphviz graph.
func Explain(r *Result, dot bool) string {
	return explainFlows(r.flows(), dot)
}

func explainFlows(flows []*Flow, dot bool) string {
	var out strings.Builder
	if dot {
		out.WriteString("digraph plan {\n  node [shape=box];\n")
		for i, f := range flows {
			f.writeGraph(&out, i+1)
		}
		return out.String() + "}\n"
	}
	for i, f := range flows {
		for j, stage := range f.Stages {
			fmt.Fprintf(&out, "batch %d, stage %d%s\n  %s\n", i+1, j+1, stage.conditions(), f.describeSource(stage.Source))
			f.writeConsumers(&out, stage.Source, "  ")
		}
	}
	return out.String()
}

func (s *Stage) conditions() string {
	text := ""
	for _, keep := range s.After {
		text += ", after " + keep.Alias + "." + keep.Column.Name
	}
	if s.Serial {
		text += ", on one worker"
	}
	return text
}

func (f *Flow) writeConsumers(out *strings.Builder, n plan.Node, indent string) {
	for _, edge := range f.Consumers[n] {
		first, rest := indent, indent
		if len(f.Consumers[n]) > 1 {
			first, rest = indent+"- ", indent+"  "
		}
		fmt.Fprintf(out, "%s%s\n", first, f.describe(edge))
		if Fuses(edge.Node) {
			f.writeConsumers(out, edge.Node, rest)
		}
	}
}

func (f *Flow) writeGraph(out *strings.Builder, batch int) {
	ids := map[plan.Node]string{}
	for i, n := range f.Nodes {
		ids[n] = fmt.Sprintf("b%dn%d", batch, i+1)
		var lines []string
		if len(plan.Inputs(n)) == 0 {
			lines = append(lines, f.describeSource(n))
		}
		for input, place := range plan.Inputs(n) {
			lines = append(lines, f.describe(Edge{n, input}))
			fmt.Fprintf(out, "  %s -> %s;\n", ids[*place], ids[n])
		}
		for _, scalar := range plan.Scalars(n) {
			fmt.Fprintf(out, "  %s -> %s [style=dashed];\n", ids[scalar.Input], ids[n])
		}
		fmt.Fprintf(out, "  %s [label=%s];\n", ids[n], strconv.Quote(strings.Join(lines, "\n")))
	}
	drawn := map[plan.Node]bool{}
	for i, stage := range f.Stages {
		fmt.Fprintf(out, "  subgraph cluster_b%ds%d { label=\"batch %d, stage %d\"; %s;", batch, i+1, batch, i+1, ids[stage.Source])
		for _, n := range stage.Fused {
			if !drawn[n] {
				drawn[n] = true
				fmt.Fprintf(out, " %s;", ids[n])
			}
		}
		out.WriteString(" }\n")
	}
}

func (f *Flow) describeSource(n plan.Node) string {
	load, ok := n.(*plan.Load)
	if !ok {
		text := fmt.Sprintf("read %s %s", kindOf(n), n.From().Alias)
		if f.Ordered[n] {
			text += ", in order"
		}
		return text
	}
	var read, skipped []*plan.Column
	for _, column := range load.Row.Columns {
		if f.Wanted[n].Has(column) {
			read = append(read, column)
		} else {
			skipped = append(skipped, column)
		}
	}
	text := fmt.Sprintf("load %s from '%s' %s", load.Alias, param.Readable(load.Path), columnsText(read))
	if len(skipped) > 0 {
		text += ", skipping " + columnsText(skipped)
	}
	return text
}

func (f *Flow) describe(edge Edge) string {
	n := edge.Node
	head := kindOf(n) + " " + n.From().Alias
	switch n := n.(type) {
	case *plan.Extend, *plan.Filter, *plan.Assert, *plan.Unnest:
		return stepText(n)
	case *plan.Write:
		if n.Output.Format != nil {
			head += " into '" + param.Readable(n.Output.Path) + "'"
		}
	case *plan.Order, *plan.Limit:
		head += strings.TrimPrefix(stepText(n), kindOf(n))
	case *plan.Aggregation:
		in := n.Inputs[edge.Input]
		return head + " by (" + exprsText(in.Keys) + ") " + totalsText(in.Totals)
	case *plan.Group:
		return head + " by (" + exprsText(n.Inputs[edge.Input].Keys) + ") keeping " + columnsText(f.listed(edge))
	case *plan.Join:
		return head + " by (" + exprsText(n.Inputs[edge.Input].Keys) + ") keeping " + columnsText(f.listed(edge))
	}
	return head + " " + columnsText(f.Taken(edge).List())
}

func kindOf(n plan.Node) string {
	switch n := n.(type) {
	case *plan.Write:
		if n.Output.Format == nil {
			return "dump"
		}
		return "store"
	case *plan.Keep:
		return "scalar"
	case *plan.Aggregation:
		return "aggregate"
	}
	return strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", n), "*plan."))
}

package emit

import (
	"strings"

	"github.com/pig2go/pig2go/transpile/diag"
	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/plan"
)

// step writes what a row-by-row node does to the current row, and next for each row that results.
func (e *emitter) step(n plan.Node, next func()) {
	switch n := n.(type) {
	case *plan.Extend:
		if n.Batched {
			e.batchedCall(n, next)
			return
		}
		e.bind(n.Column, e.kept(n, e.expr(n.Value)))
		next()
	case *plan.Filter:
		e.onlyIf(e.expr(n.Condition).whenTrue(), next)
	case *plan.Assert:
		e.ifThen(gocode.Not(e.expr(n.Condition).whenTrue()), func() {
			e.line("job.Fail(%s, errors.New(%s))", e.site(n.Span, n.Alias), text(strings.TrimSuffix("Assertion violated: "+n.Message, ": ")))
		})
		next()
	case *plan.Unnest:
		e.unnest(n, e.bagOf(n), next)
	}
}

// bagOf computes the bag of an Unnest, but leaves its members to the loop.
func (e *emitter) bagOf(n *plan.Unnest) value {
	bag := e.expr(n.Bag)
	if bag.members == nil {
		return e.named("bag", bag)
	}
	return bag
}

func (e *emitter) unnest(n *plan.Unnest, bag value, next func()) {
	e.eachMember(bag, n.PadNull, func(fields []value) {
		for i, column := range n.Row.Columns {
			e.bind(column, e.named(column.Name, fields[i]))
		}
		next()
	})
}

// maxQuotedLines keeps a long statement, which may be quoted in several loops, from drowning its code.
const maxQuotedLines = 12

// quoteStatement writes the statement at span as a comment, unless it was the last one quoted.
func (e *emitter) quoteStatement(span diag.Span) {
	if !span.IsValid() || span == e.quoted {
		return
	}
	e.quoted = span
	lines := strings.Split(strings.TrimSpace(span.Text()), "\n")
	if len(lines) > maxQuotedLines {
		lines = append(lines[:maxQuotedLines], "...")
	}
	e.block.Comment(span.BaseLine() + ": " + strings.Join(lines, "\n"))
}

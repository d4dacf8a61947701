package optimize

import (
	"slices"

	"github.com/pig2go/pig2go/transpile/library"
	"github.com/pig2go/pig2go/transpile/plan"
	"github.com/pig2go/pig2go/transpile/schema"
	"github.com/pig2go/pig2go/transpile/signature"
)

// Counts reports whether f is the builtin that counts every member of a bag.
func Counts(f *signature.Func) bool { return isBuiltin(f, "COUNT_STAR") }

func isBuiltin(f *signature.Func, name string) bool {
	return f.Builtin && slices.Contains(f.Names, name)
}

// countWithoutValues turns COUNT into COUNT_STAR of the members whose first field is not null,
// so that the field itself need not travel.
func countWithoutValues(g *graph) {
	g.walkExprs(func(place *plan.Expr) {
		fold, ok := (*place).(*plan.Fold)
		if !ok || !isBuiltin(fold.Func, "COUNT") || len(fold.Args) != 1 {
			return
		}
		first := fold.Args[0]
		if value := boxed(first); value != nil {
			first = value
		}
		isNull := &plan.Unary{Typed: typed(schema.Boolean), Op: plan.IsNull, Value: first}
		present := &plan.Unary{Typed: typed(schema.Boolean), Op: plan.Not, Value: isNull}
		fold.Root = &plan.Filter{Input: fold.Root, Condition: present}
		fold.Func, fold.Args = library.Builtins("COUNT_STAR")[0], nil
	})
}

// foldWithoutBags turns a Group whose bags are only folded into an Aggregation.
// An aggregate has Merge, so its rows may be added wherever they are.
func foldWithoutBags(g *graph) {
	dropUnusedColumns(g)
	folds := map[*plan.Column][]*plan.Expr{}
	folded := map[*plan.Expr]bool{}
	for _, n := range g.nodes() {
		for _, place := range plan.Exprs(n) {
			eachOuterFold(place, func(place *plan.Expr, first *plan.Unnest) {
				bag := columnOf(first.Bag)
				folds[bag] = append(folds[bag], place)
				folded[&first.Bag] = true
			})
		}
	}
	otherUses := g.uses(folded)
	g.replaceNodes(func(n plan.Node) plan.Node {
		group, ok := n.(*plan.Group)
		if !ok || slices.ContainsFunc(group.Inputs, func(in plan.GroupInput) bool { return otherUses[in.Bag] > 0 }) {
			return n
		}
		return aggregationOf(group, folds)
	})
}

// eachOuterFold visits the folds under place that can be computed from their members alone, one at a time.
func eachOuterFold(place *plan.Expr, visit func(*plan.Expr, *plan.Unnest)) {
	switch e := (*place).(type) {
	case *plan.Fold:
		if memberWise(e) {
			visit(place, firstUnnest(e.Root))
		}
	default:
		for _, operand := range plan.Operands(e) {
			eachOuterFold(operand, visit)
		}
	}
}

func memberWise(fold *plan.Fold) bool {
	chain := plan.Chain(fold.Root)
	exprs := plan.Operands(fold)
	for _, n := range chain[1:] {
		if _, isUnnest := n.(*plan.Unnest); isUnnest || !rowByRow(n) {
			return false
		}
		exprs = append(exprs, plan.Exprs(n)...)
	}
	return columnOf(firstUnnest(fold.Root).Bag) != nil && len(Reads(fold)) == 1 && !fold.Func.Stateful &&
		!slices.ContainsFunc(exprs, func(place *plan.Expr) bool {
			return !harmless(*place) || hasNested(*place) || readsAny(*place, Reads(fold))
		})
}

func aggregationOf(group *plan.Group, folds map[*plan.Column][]*plan.Expr) plan.Node {
	if slices.ContainsFunc(group.Inputs, func(in plan.GroupInput) bool { return in.Inner }) && len(group.Inputs) > 1 {
		return group
	}
	aggregation := &plan.Aggregation{Origin: group.Origin, Keys: group.Keys}
	for _, in := range group.Inputs {
		input := plan.AggregationInput{Input: in.Input, Keys: in.Keys}
		for _, place := range folds[in.Bag] {
			total := totalOf((*place).(*plan.Fold), in.Member)
			input.Totals = append(input.Totals, total)
			*place = ref(total.Column)
		}
		aggregation.Inputs = append(aggregation.Inputs, input)
	}
	return aggregation
}

// totalOf restates a fold in terms of the columns that its members came from.
func totalOf(fold *plan.Fold, member plan.Row) plan.Total {
	total := plan.Total{Callee: fold.Callee, Column: &plan.Column{Name: fold.Name, Type: fold.T}}
	var values map[*plan.Column]plan.Expr
	for _, n := range plan.Chain(fold.Root) {
		switch n := n.(type) {
		case *plan.Unnest:
			values = renaming(n.Row.Columns, member.Columns)
		case *plan.Extend:
			values[n.Column] = substitute(n.Value, values)
		case *plan.Filter:
			total.When = both(total.When, substitute(n.Condition, values))
		}
	}
	for _, arg := range fold.Args {
		total.Args = append(total.Args, substitute(arg, values))
	}
	if len(total.Args) > 0 && len(Reads(total.Args[0])) == 1 {
		total.Column.Name += "_" + Reads(total.Args[0])[0].Name
	}
	return total
}

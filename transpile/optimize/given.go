package optimize

import (
	"slices"

	"github.com/pig2go/pig2go/transpile/plan"
	"github.com/pig2go/pig2go/transpile/schema"
)

// loadNestedAsValues makes a text LOAD take dynamic rows if its fields have parts or no types. Given rows reach
// any other text LOAD as text, which would lose those types, and cannot hold a comma within a tuple.
func loadNestedAsValues(g *graph) {
	for _, n := range g.nodes() {
		if load, ok := n.(*plan.Load); ok && load.Format.Shape == plan.Fields && slices.ContainsFunc(load.Row.Columns, lostInText) {
			format := *load.Format
			format.Shape, load.Format = plan.Values, &format
		}
	}
}

func lostInText(column *plan.Column) bool {
	return slices.Contains([]schema.Kind{schema.Tuple, schema.Bag, schema.Map, schema.Any}, column.Type.Kind)
}

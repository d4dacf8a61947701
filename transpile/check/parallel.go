package check

import "github.com/pig2go/pig2go/transpile/ast"

// parallelOf gives the number after an operator's PARALLEL as an open string, or "" if it has none.
func parallelOf(operator ast.Operator) string {
	var hints ast.Hints
	switch op := operator.(type) {
	case *ast.Group:
		hints = op.Hints
	case *ast.Join:
		hints = op.Hints
	case *ast.Cube:
		hints = op.Hints
	case *ast.Order:
		hints = op.Hints
	case *ast.Rank:
		hints = op.Hints
	case *ast.Distinct:
		hints = op.Hints
	case *ast.Cross:
		hints = op.Hints
	}
	switch n := hints.Parallel.(type) {
	case *ast.Number:
		return n.Text
	case *ast.OpenNumber:
		return n.Slot
	}
	return ""
}

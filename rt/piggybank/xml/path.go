package xml

import (
	"fmt"
	"slices"
	"strings"

	"github.com/antchfx/xpath"

	"github.com/pig2go/pig2go/rt/regex"
)

// Path is a compiled XPath 1.0 expression. It is not safe for concurrent use.
type Path struct {
	exact *xpath.Expr
	// loose finds each name of a path such as a/b at any depth. It is exact for any other expression.
	loose *xpath.Expr
	// prefixed says that some name in the expression has a prefix.
	prefixed bool
	err      error
}

// CompilePath returns the expression that text describes. A malformed one gives null wherever it is used.
//
//pig2go:compile
func CompilePath(text string) *Path {
	text = strings.Clone(text)
	exact, err := xpath.Compile(text)
	if err != nil {
		return &Path{err: fmt.Errorf("the XPath '%s' is malformed: %w", text, err)}
	}
	p := &Path{exact: exact, loose: exact}
	p.prefixed = regex.Compile(`(?s)(?:'[^']*'|"[^"]*"|::|[^:'"])*+:.*`).Matches(text)
	if regex.Compile(`(?U)\w[\w.-]*(?:/\w[\w.-]*)*`).Matches(text) {
		p.loose, p.err = xpath.Compile("//" + strings.ReplaceAll(text, "/", "//"))
	}
	return p
}

// evaluate returns a string, a float64, a bool, or nodes in document order.
func (p *Path) evaluate(expr *xpath.Expr, document string, ignorePrefixes bool) (result any, err error) {
	if p.err != nil {
		return nil, p.err
	}
	root, err := parseDocument(document)
	if err != nil {
		return nil, err
	}
	// The library reports an argument of the wrong type with a panic.
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("the XPath '%s' cannot be evaluated: %v", p.exact, problem)
		}
	}()
	result = expr.Evaluate(&cursor{at: root, prefixes: p.prefixed || !ignorePrefixes})
	found, isNodes := result.(*xpath.NodeIterator)
	if !isNodes {
		return result, nil
	}
	var nodes []*node
	for found.MoveNext() {
		nodes = append(nodes, found.Current().(*cursor).at)
	}
	slices.SortFunc(nodes, func(a, b *node) int { return a.order - b.order })
	return slices.Compact(nodes), nil
}

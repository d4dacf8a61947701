package regex

import "slices"

// op is the kind of a node.
type op uint8

const (
	opSet      op = iota // one character of set
	opSequence           // subs in turn; none matches the empty text
	opChoice             // the first of subs that lets the rest match
	opRepeat             // subs[0], from min to max times
	opCapture            // subs[0], kept as group
	opAtomic             // subs[0], never backtracked into
	opLook               // subs[0] is (or is not) ahead or behind
	opAssert             // a test of the position
	opBackref            // the text of group
	opVerbatim           // text that regexp2 reads as Java does
)

// unbounded is the max of a repetition that has none.
const unbounded = -1

// node is a part of a pattern. No flags remain: they have been applied to sets and assertions.
type node struct {
	op       op
	subs     []*node
	set      runeSet
	min, max int
	group    int
	anchor   anchor
	text     string

	lazy, behind, negated, foldCase bool
}

// tree is a parsed pattern.
type tree struct {
	root   *node
	groups int
	names  map[string]int
}

func sequence(subs ...*node) *node {
	if len(subs) == 1 {
		return subs[0]
	}
	return &node{op: opSequence, subs: subs}
}

func oneOf(set runeSet) *node { return &node{op: opSet, set: set} }

func assertion(a anchor) *node { return &node{op: opAssert, anchor: a} }

// char returns the only character that n matches, if it is that simple.
func (n *node) char() (rune, bool) {
	if n.op == opSet && len(n.set) == 1 && n.set[0].lo == n.set[0].hi && !surrogates.has(n.set[0].lo) {
		return n.set[0].lo, true
	}
	return 0, false
}

// nullable reports whether n may match without taking a character.
func (n *node) nullable() bool {
	switch n.op {
	case opSet:
		return false
	case opSequence:
		return !slices.ContainsFunc(n.subs, func(sub *node) bool { return !sub.nullable() })
	case opChoice, opCapture, opAtomic:
		return slices.ContainsFunc(n.subs, (*node).nullable)
	case opRepeat:
		return n.min == 0 || n.subs[0].nullable()
	default:
		return true
	}
}

// contains reports whether n or a node within it is of the given kind.
func (n *node) contains(kind op) bool {
	return n.op == kind || slices.ContainsFunc(n.subs, func(sub *node) bool { return sub.contains(kind) })
}

// yesOrNo returns a tree that matches the same texts, for when only yes or no is wanted.
// It has no groups, and its runs are lazy, since searching forward is quicker than backtracking.
// n must have no backreference.
func (n *node) yesOrNo() *node {
	switch n.op {
	case opCapture:
		return n.subs[0].yesOrNo()
	case opSequence, opChoice, opRepeat:
		changed := *n
		changed.lazy = n.lazy || n.op == opRepeat && n.subs[0].op == opSet
		changed.subs = make([]*node, len(n.subs))
		for i, sub := range n.subs {
			changed.subs[i] = sub.yesOrNo()
		}
		return &changed
	default:
		return n
	}
}

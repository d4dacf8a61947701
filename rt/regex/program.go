package regex

import "slices"

// stepKind says what a step does.
type stepKind uint8

// The first four kinds are runs of a class. A run also records its ends and takes the literal
// that follows it, so that `(\S+) ` is one step.
const (
	stepSpan    stepKind = iota // takes every member, of which there must be min, 0 or 1
	stepCounted                 // takes from min to max members and gives none back
	stepGreedy                  // takes members, then gives them back one by one
	stepLazy                    // takes members one by one
	stepLiteral
	stepMark   // records the position in slot open, for a group that every match passes through
	stepSave   // the same for any other group, undone on failure
	stepBranch // tries other, then next
	stepAtomic // runs other to its own stepAccept, and goes on from there
	stepAhead  // runs other to its own stepAccept, and goes on from here
	stepAssert
	stepAccept
)

// step is one instruction of a program.
type step struct {
	kind        stepKind
	negated     bool
	anchor      anchor
	open, close int
	min, max    int
	class       *class
	literal     literal
	next, other *step
	id          int
	// starts finds where this step can lead to a match, and follows where what comes after its run can.
	starts, follows finder
	analyzed        bool
}

// program is a tree as the direct engine runs it.
type program struct {
	start *step
	steps int
	// anchored says that a match starts only at the start of the text.
	anchored bool
	// optionalGroups says that a match may leave a group unset.
	optionalGroups bool
	// required is text that every match holds, where looking for it first saves work.
	required string
	// plain is the whole pattern, if that is only text to look for.
	plain string
}

// maxSteps bounds the unrolling of counted groups.
const maxSteps = 4096

// compiler builds a program from its end backward, so that each step is made knowing the next.
type compiler struct {
	program
	all []*step
	// spare is the slot written by a run that is no group.
	spare int
	// conditional counts the choices and repetitions around the present node.
	conditional int
	refused     bool
}

// compileProgram returns nil for a tree that needs the general engine.
func compileProgram(root *node, groups int) *program {
	c := compiler{spare: 2*groups + 2}
	c.start = c.node(root, c.add(step{kind: stepAccept}))
	if c.refused {
		return nil
	}
	backtracks := false
	for _, s := range c.all {
		analyze(s)
		if s.class != nil {
			simplifyRun(s)
		}
		backtracks = backtracks || s.kind == stepGreedy || s.kind == stepLazy
	}
	if c.start.kind == stepLiteral && c.start.next.kind == stepAccept {
		c.plain = c.start.literal.text
	}
	for c.start.kind == stepAssert && c.start.anchor == atStart {
		c.anchored, c.start = true, c.start.next
	}
	if backtracks {
		c.required = longestLiteral(c.start)
	}
	c.steps = len(c.all)
	return &c.program
}

func (c *compiler) add(s step) *step {
	s.id = len(c.all)
	c.all = append(c.all, &s)
	c.refused = c.refused || len(c.all) > maxSteps
	return &s
}

func (c *compiler) node(n *node, next *step) *step {
	if c.refused {
		return next
	}
	switch n.op {
	case opSet:
		return c.sequence([]*node{n}, next)
	case opSequence:
		return c.sequence(n.subs, next)
	case opChoice:
		return c.choice(n.subs, next)
	case opRepeat:
		return c.repeat(n, next)
	case opCapture:
		return c.mark(2*n.group, c.node(n.subs[0], c.mark(2*n.group+1, next)))
	case opAssert:
		return c.add(step{kind: stepAssert, anchor: n.anchor, next: next})
	case opAtomic:
		if body := n.subs[0]; body.op == opRepeat && !body.lazy && body.subs[0].op == opSet {
			return c.run(stepCounted, body.subs[0].set, body.min, body.max, next)
		}
		return c.enclosed(stepAtomic, n, next)
	case opLook:
		return c.enclosed(stepAhead, n, next)
	default:
		c.refused = true
		return next
	}
}

// sequence joins neighbouring characters into literals.
func (c *compiler) sequence(parts []*node, next *step) *step {
	var text []rune
	flush := func() {
		if len(text) > 0 {
			slices.Reverse(text)
			next = c.add(step{kind: stepLiteral, literal: newLiteral(string(text)), next: next})
			text = text[:0]
		}
	}
	for _, part := range slices.Backward(parts) {
		if char, ok := part.char(); ok {
			text = append(text, char)
			continue
		}
		flush()
		if part.op == opSet {
			next = c.run(stepCounted, part.set, 1, 1, next)
		} else {
			next = c.node(part, next)
		}
	}
	flush()
	return next
}

func (c *compiler) choice(options []*node, next *step) *step {
	c.conditional++
	defer func() { c.conditional-- }()
	rest := c.node(options[len(options)-1], next)
	for _, option := range slices.Backward(options[:len(options)-1]) {
		rest = c.add(step{kind: stepBranch, other: c.node(option, next), next: rest})
	}
	return rest
}

func (c *compiler) repeat(n *node, next *step) *step {
	body := n.subs[0]
	switch {
	case body.op == opSet && n.lazy:
		return c.run(stepLazy, body.set, n.min, n.max, next)
	case body.op == opSet:
		return c.run(stepGreedy, body.set, n.min, n.max, next)
	case n.max != 1 && body.nullable():
		c.refused = true
		return next
	}
	c.conditional++
	defer func() { c.conditional-- }()
	rest := next
	if n.max == unbounded {
		rest = c.add(step{kind: stepBranch})
		rest.fork(c.node(body, rest), next, n.lazy)
	}
	for i := n.min; i < n.max && !c.refused; i++ {
		optional := c.add(step{kind: stepBranch})
		optional.fork(c.node(body, rest), next, n.lazy)
		rest = optional
	}
	for i := 0; i < n.min && !c.refused; i++ {
		rest = c.node(body, rest)
	}
	return rest
}

// fork makes a branch choose between one more round and leaving.
func (st *step) fork(again, leave *step, lazy bool) {
	st.other, st.next = again, leave
	if lazy {
		st.other, st.next = leave, again
	}
}

// run makes a run that absorbs the mark and the literal after it.
func (c *compiler) run(kind stepKind, set runeSet, least, most int, next *step) *step {
	s := step{kind: kind, class: newClass(set), min: least, max: most, open: c.spare, close: c.spare}
	if next.kind == stepMark {
		s.close, next = next.open, next.next
	}
	if next.kind == stepLiteral {
		s.literal, next = next.literal, next.next
	}
	s.next = next
	return c.add(s)
}

// mark records a position, within the next step if that is a run.
func (c *compiler) mark(slot int, next *step) *step {
	switch {
	case c.conditional > 0:
		c.optionalGroups = true
		return c.add(step{kind: stepSave, open: slot, next: next})
	case next.class != nil && next.open == c.spare:
		marked := *next
		marked.open = slot
		return c.add(marked)
	}
	return c.add(step{kind: stepMark, open: slot, next: next})
}

// enclosed compiles a body that runs by itself. Nothing could undo its groups, so it may have none.
func (c *compiler) enclosed(kind stepKind, n *node, next *step) *step {
	c.refused = c.refused || n.behind || n.contains(opCapture)
	body := c.node(n.subs[0], c.add(step{kind: stepAccept}))
	return c.add(step{kind: kind, negated: n.negated, other: body, next: next})
}

// analyze returns the bytes before which s can lead to a match.
// It follows only steps that take nothing, and no loop consists of those.
func analyze(s *step) byteSet {
	if s.analyzed {
		return s.starts.bytes
	}
	var first byteSet
	switch s.kind {
	case stepSpan, stepCounted, stepGreedy, stepLazy:
		first = leadBytes(s.class.set)
		if s.min == 0 {
			first = first.or(afterRun(s))
		}
	case stepLiteral:
		first = afterRun(s)
	case stepBranch:
		first = analyze(s.other).or(analyze(s.next))
	case stepAtomic:
		first = analyze(s.other)
	case stepAssert:
		first = analyze(s.next).and(leadBytes(s.anchor.allows()))
	case stepMark, stepSave, stepAhead:
		first = analyze(s.next)
	case stepAccept:
		first = leadBytes(anyChar)
	}
	s.starts, s.analyzed = newFinder(first), true
	return first
}

// afterRun returns the bytes that may start the literal of s, or else its next step.
func afterRun(s *step) byteSet {
	if s.literal.text == "" {
		return analyze(s.next)
	}
	first := firstRune(s.literal.text)
	return leadBytes(runeSet{{first, first}})
}

// simplifyRun takes the backtracking out of a run where it cannot change the outcome:
// if nothing that follows starts with a member, a match can go on only from the run's very end.
func simplifyRun(s *step) {
	follows := afterRun(s)
	s.follows = newFinder(follows)
	lastOfAll := s.kind == stepGreedy && s.literal.text == "" && s.next.kind == stepAccept
	if lastOfAll || s.min == s.max || follows.and(leadBytes(s.class.set)) == (byteSet{}) {
		s.kind = stepCounted
	}
	if s.kind == stepCounted && s.min <= 1 && s.max == unbounded {
		s.kind = stepSpan
	}
}

// longestLiteral returns the longest literal ahead of the first branch.
func longestLiteral(s *step) string {
	longest := ""
	for ; s != nil && s.kind != stepBranch; s = s.next {
		if len(s.literal.text) > len(longest) {
			longest = s.literal.text
		}
	}
	return longest
}

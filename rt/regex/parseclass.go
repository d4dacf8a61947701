package regex

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// class reads what follows a [.
func (p *parser) class() runeSet {
	defer p.nest()()
	negated := p.at(0) == '^'
	if negated {
		p.take()
	}
	set, _ := p.classUnion(true)
	for p.atIntersection() {
		p.rest = p.rest[2:]
		if other, present := p.classUnion(false); present && len(set) == 0 {
			set = other
		} else if present {
			set = set.intersect(other)
		}
	}
	if !p.accept(']') {
		p.fail("a [ has no ]")
	}
	if negated {
		return set.complement()
	}
	return set
}

func (p *parser) atIntersection() bool { return p.peek() == '&' && p.at(1) == '&' }

// classUnion reads members up to && or ]. At the start of a class, ] is a member.
func (p *parser) classUnion(atStart bool) (set runeSet, present bool) {
	var members []runeSet
	for p.peek() != endOfPattern && !p.atIntersection() && (p.peek() != ']' || atStart) {
		members = append(members, p.classMember())
		atStart = false
	}
	return union(members...), len(members) > 0
}

func (p *parser) classMember() runeSet {
	lo := p.next()
	switch lo {
	case '[':
		return p.class()
	case '\\':
		if set, ok := p.classEscape(); ok {
			return set
		}
		lo = p.charEscape()
	}
	if p.peek() != '-' || p.at(1) == ']' || p.at(1) == '[' {
		return p.cased(lo, lo)
	}
	p.take()
	hi := p.next()
	if hi == '\\' {
		hi = p.charEscape()
	}
	if hi < lo {
		p.fail("a range in [ ] runs backward")
	}
	return p.cased(lo, hi)
}

// escape reads what follows a backslash outside a class.
func (p *parser) escape() *node {
	if set, ok := p.classEscape(); ok {
		return oneOf(set)
	}
	c := p.at(0)
	if !strings.ContainsRune("123456789kAzZbBGXR", c) {
		c = p.charEscape()
		return oneOf(p.cased(c, c))
	}
	p.take()
	switch c {
	case 'A':
		return assertion(atStart)
	case 'z':
		return assertion(atEnd)
	case 'Z':
		return assertion(p.lineAnchor(atLastLineEnd, atLastUnixLineEnd, atLastLineEnd, atLastUnixLineEnd))
	case 'b':
		return assertion(atWordEdge)
	case 'B':
		return assertion(notAtWordEdge)
	case 'G', 'X':
		return &node{op: opVerbatim, text: `\` + string(c)}
	case 'R':
		crlf := sequence(oneOf(ranges("\r\r")), oneOf(ranges("\n\n")))
		return &node{op: opChoice, subs: []*node{crlf, oneOf(ranges(verticalSpace))}}
	}
	return &node{op: opBackref, group: p.referredGroup(c), foldCase: p.flags&ignoreCase != 0}
}

// referredGroup reads the rest of \k<name> or \N. Digits count while they name a group seen so far.
func (p *parser) referredGroup(first rune) int {
	if first == 'k' {
		if !p.accept('<') {
			p.fail(`\k must be followed by <name>`)
		}
		name := p.groupName()
		if p.names[name] == 0 {
			p.fail("no group is named " + name)
		}
		return p.names[name]
	}
	group := int(first - '0')
	for isDigit(p.peek()) && group*10+int(p.peek()-'0') <= p.groups {
		group = group*10 + int(p.take()-'0')
	}
	return group
}

// classEscape reads what follows a backslash, if that stands for a class.
func (p *parser) classEscape() (runeSet, bool) {
	letter := p.at(0)
	if set, ok := shorthand(letter, p.flags); ok {
		p.take()
		return set, true
	}
	if letter != 'p' && letter != 'P' {
		return nil, false
	}
	p.take()
	name := string(p.next())
	if name == "{" {
		name = p.upToBrace()
	}
	set, known := property(name, p.flags)
	if !known {
		p.fail(fmt.Sprintf(`\%c{%s} names no known class`, letter, name))
	}
	if letter == 'P' {
		set = set.complement()
	}
	return set, true
}

func (p *parser) upToBrace() string {
	end := slices.Index(p.rest, '}')
	if end < 0 {
		p.fail("a { has no }")
		return ""
	}
	text := string(p.rest[:end])
	p.rest = p.rest[end+1:]
	return text
}

// charEscape reads what follows a backslash as one character.
func (p *parser) charEscape() rune {
	c := p.take()
	if i := strings.IndexRune("aefnrt", c); i >= 0 {
		return rune("\a\x1b\f\n\r\t"[i])
	}
	switch {
	case c == '0':
		return p.octal()
	case c == 'x' && p.accept('{'):
		return p.hexadecimal(p.upToBrace())
	case c == 'x':
		return p.hexDigits(2)
	case c == 'u':
		return p.utf16Escape()
	case c == 'c' && p.at(0) != endOfPattern:
		return p.take() ^ 0x40
	case c == 'N':
		p.fail(`\N{name} needs a table of character names; write \x{code}`)
	case c == endOfPattern:
		p.fail("it ends with a backslash")
	case isLetter(c) || isDigit(c):
		p.fail(fmt.Sprintf(`\%c has no meaning here`, c))
	}
	return c
}

func (p *parser) octal() rune {
	var c rune
	digits := 0
	for ; digits < 3 && '0' <= p.at(0) && p.at(0) <= '7' && c < 0o40; digits++ {
		c = c*8 + p.take() - '0'
	}
	if digits == 0 {
		p.fail(`\0 must be followed by octal digits`)
	}
	return c
}

// utf16Escape reads the digits of \u, and a second \u if the two make a surrogate pair.
func (p *parser) utf16Escape() rune {
	c := p.hexDigits(4)
	if !utf16.IsSurrogate(c) || p.at(0) != '\\' || p.at(1) != 'u' {
		return c
	}
	alone := p.rest
	p.rest = p.rest[2:]
	if pair := utf16.DecodeRune(c, p.hexDigits(4)); pair != unicode.ReplacementChar || p.err != nil {
		return pair
	}
	p.rest = alone
	return c
}

func (p *parser) hexDigits(count int) rune {
	digits := make([]rune, count)
	for i := range digits {
		digits[i] = p.take()
	}
	return p.hexadecimal(string(digits))
}

func (p *parser) hexadecimal(digits string) rune {
	c, err := strconv.ParseUint(digits, 16, 21)
	if err != nil || c > unicode.MaxRune {
		p.fail(`\x or \u is not followed by the hexadecimal code of a character`)
	}
	return rune(c)
}

package pigjson

import (
	"math"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/format/internal/lines"
)

// safeDigits is a number of digits that always fit an int.
const safeDigits = 9

// field consumes a value of the node's type, and puts it in the tuple if it is used.
// The commonest types take a short way, and make no value unless it is needed.
func (p *parser) field(n *node, tuple rt.Tuple, i int) bool {
	switch c := p.text[p.at]; {
	case c == '"' && n.kind == rt.KindText && !n.used:
		_, _, ok := p.quoted()
		return ok
	case c-'0' > 9:
	case n.kind == rt.KindDouble:
		text, _ := p.number()
		if n.used && text != "" {
			x, _ := rt.ParseDouble(text)
			tuple[i] = rt.DoubleValue(x)
		}
		return text != ""
	case n.kind == rt.KindInt || n.kind == rt.KindLong:
		text, whole := p.number()
		if !n.used && whole && len(text) <= safeDigits {
			return true
		}
		x, ok := rt.ParseLong(text)
		if ok = ok && (n.kind == rt.KindLong || x <= math.MaxInt32); !ok || !n.used {
			return ok
		}
		if n.kind == rt.KindInt {
			tuple[i] = rt.IntValue(int32(x))
		} else {
			tuple[i] = rt.LongValue(x)
		}
		return true
	}
	v, ok := p.value(n)
	if ok && n.used {
		tuple[i] = v
	}
	return ok
}

// value consumes a value of the node's type. It reports false for a fault, after which the line is given up.
func (p *parser) value(n *node) (rt.Value, bool) {
	c := p.peek()
	if c == 'n' {
		return rt.Value{}, p.word("null")
	}
	switch n.kind {
	case rt.KindText, rt.KindBytes:
		return p.textValue(n)
	case rt.KindBool:
		return rt.BoolValue(c == 't'), p.word("true") || p.word("false")
	case rt.KindTime:
		text, ok := p.anyText()
		if !ok {
			return rt.Value{}, false
		}
		t, ok := p.request.ParseTime(text)
		return rt.TimeValue(t), ok
	case rt.KindTuple, rt.KindBag, rt.KindMap:
		return p.nested(n, 0)
	default:
		if c == '"' {
			return p.quotedNumber(n)
		}
		return p.numberValue(n)
	}
}

func (p *parser) textValue(n *node) (rt.Value, bool) {
	if !n.used {
		return rt.Value{}, p.skip(0)
	}
	text, ok := p.anyText()
	if n.kind == rt.KindBytes {
		return rt.BytesValue(rt.Bytes(text)), ok
	}
	return rt.TextValue(text), ok
}

// anyText consumes a value, and gives a string's content or else the value as it is written.
func (p *parser) anyText() (string, bool) {
	if p.peek() == '"' {
		return p.string()
	}
	start := p.at
	ok := p.skip(0)
	return rt.ParseText(p.scratch, rt.Borrow(p.text[start:p.at])), ok
}

func (p *parser) numberValue(n *node) (rt.Value, bool) {
	text, _ := p.number()
	if text == "" {
		return rt.Value{}, false
	}
	return lines.Scalar(n.kind, text)
}

// quotedNumber takes the strings that Pig reads as numbers, and those that JsonStorage writes for them.
func (p *parser) quotedNumber(n *node) (rt.Value, bool) {
	text, ok := p.string()
	floating := n.kind == rt.KindFloat || n.kind == rt.KindDouble
	if ok && (n.kind == rt.KindDecimal || floating && (text == "NaN" || text == "Infinity" || text == "-Infinity")) {
		return lines.Scalar(n.kind, text)
	}
	return rt.Value{}, false
}

// skip consumes any value.
func (p *parser) skip(depth int) bool {
	switch p.peek() {
	case '"':
		_, _, ok := p.quoted()
		return ok
	case '{':
		return depth < rt.MaxDepth && p.members(func(string) bool { return p.skip(depth + 1) })
	case '[':
		return depth < rt.MaxDepth && p.elements(func() bool { return p.skip(depth + 1) })
	case 't', 'f', 'n':
		return p.word("true") || p.word("false") || p.word("null")
	default:
		text, _ := p.number()
		return text != ""
	}
}

// members consumes the object at the cursor. After each key it calls value, which consumes the value.
func (p *parser) members(value func(key string) bool) bool {
	return p.list('}', func() bool {
		if p.peek() != '"' {
			return false
		}
		key, ok := p.string()
		return ok && p.take(':') && value(key)
	})
}

// elements consumes the array at the cursor, by calling value for each element.
func (p *parser) elements(value func() bool) bool { return p.list(']', value) }

func (p *parser) list(closer byte, item func() bool) bool {
	p.at++
	if p.take(closer) {
		return true
	}
	for item() {
		if !p.take(',') {
			return p.take(closer)
		}
	}
	return false
}

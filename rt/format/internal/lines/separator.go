package lines

import (
	"fmt"
	"strings"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/record"
)

const sampleLines = 100

// separator is one that files often have, with the number of lines that it takes to be sure of it.
type separator struct {
	text, literal string
	leastLines    int
}

// A space or a colon is common in plain text too.
var separators = [...]separator{
	{"\t", `'\t'`, 1}, {",", `','`, 1}, {";", `';'`, 1}, {"|", `'|'`, 1}, {"\x01", `'\u0001'`, 1},
	{":", `':'`, 2}, {" ", `' '`, 2},
}

// Probe watches the first lines of a file for signs that it has another separator than the declared one.
type Probe struct {
	loader, declared string
	fields, seen     int
	ruledOut         [len(separators)]bool
	done             bool
}

// NewProbe watches a split on behalf of the named loader, which adds the first tags fields of a row itself.
func NewProbe(loader, declared string, split record.Split, request *record.Request, tags int) Probe {
	fields := request.Schema.Fields
	if request.TrustSeparator || !split.First() || request.Schema.Open || request.Leading || len(fields)-tags < 2 {
		return Probe{done: true}
	}
	p := Probe{loader: loader, declared: declared, fields: len(fields) - tags}
	// A line that is a lone tuple, bag or map has commas of its own.
	if kind := fields[tags].Kind; kind == rt.KindTuple || kind == rt.KindBag || kind == rt.KindMap {
		for i, s := range separators {
			p.ruledOut[i] = s.text == ","
		}
	}
	return p
}

// Check looks at the reader's block, and fails once the separator is plainly wrong.
func (p *Probe) Check(r *Reader) error {
	if p.done {
		return nil
	}
	for line := range strings.FieldsFuncSeq(rt.Borrow(r.Text[r.Start:]), func(c rune) bool { return c == '\n' || c == '\r' }) {
		if strings.Contains(line, p.declared) {
			p.done = true
			return nil
		}
		for i, s := range separators {
			p.ruledOut[i] = p.ruledOut[i] || strings.Count(line, s.text) != p.fields-1
		}
		if p.seen++; p.seen == sampleLines {
			return p.verdict()
		}
	}
	if r.Last {
		return p.verdict()
	}
	return nil
}

// Finish gives the error that ended the reader, or else judges a sample that was still too small.
func (p *Probe) Finish(r *Reader) error {
	if r.Err() != nil || !r.Last || p.done {
		return r.Err()
	}
	return p.verdict()
}

func (p *Probe) verdict() error {
	p.done = true
	declared := "'" + p.declared + "'"
	for _, s := range separators {
		if s.text == p.declared {
			declared = s.literal
		}
	}
	for i, s := range separators {
		if !p.ruledOut[i] && p.seen >= s.leastLines {
			return fmt.Errorf("its lines have no %s, but they split into the %d declared fields on %s; "+
				"load it with %s(%[3]s), or run with --trust-separator to load it as it is", declared, p.fields, s.literal, p.loader)
		}
	}
	return nil
}

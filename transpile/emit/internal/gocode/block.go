// Package gocode collects Go statements and hands them to jennifer.
//
// The emitter composes expressions as text, since it must compare and negate them.
// It also declares values before it knows whether they are read, so a block drops
// or blanks the declarations that Go would reject as unused.
package gocode

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"
)

// Block is a list of statements. No name in it may shadow another.
type Block struct {
	statements []*Statement
}

// Statement is a line of Go, with the blocks that it opens.
type Statement struct {
	form form
	text string
	// names are declared by the statement, and also is an existing variable that it assigns too.
	names []string
	also  string
	// Body follows the text in braces. After it comes Else, or the text Closing.
	Body, Else *Block
	Closing    string
}

type form uint8

const (
	plain form = iota
	comment
	variable
	pureDefinition
	definition
	assignment
	rangeLoop
	inserted
)

func (b *Block) add(s *Statement) *Statement {
	b.statements = append(b.statements, s)
	return s
}

// Empty reports whether the block has no statement.
func (b *Block) Empty() bool { return len(b.statements) == 0 }

// Append adds the statements of other.
func (b *Block) Append(other *Block) { b.statements = append(b.statements, other.statements...) }

// Later reserves this place for the statements that are added to the result.
func (b *Block) Later() *Block { return b.add(&Statement{form: inserted, Body: &Block{}}).Body }

// Line adds a statement that declares nothing. An empty one is a blank line.
func (b *Block) Line(text string) { b.add(&Statement{text: text}) }

// Comment adds a line comment for each line of text.
func (b *Block) Comment(text string) { b.add(&Statement{form: comment, text: text}) }

// Var adds var name typ.
func (b *Block) Var(name, typ string) {
	b.add(&Statement{form: variable, names: []string{name}, text: typ})
}

// Let adds names := value, for a value that need not be computed if nobody reads it.
func (b *Block) Let(value string, names ...string) *Statement {
	return b.add(&Statement{form: pureDefinition, names: names, text: value})
}

// Define adds names := value, for a value that must be computed.
func (b *Block) Define(value string, names ...string) *Statement {
	return b.add(&Statement{form: definition, names: names, text: value})
}

// Take adds name, rest := value, where rest was declared earlier in this very block.
func (b *Block) Take(value, name, rest string) {
	b.add(&Statement{form: definition, names: []string{name}, also: rest, text: value})
}

// Assign adds names = value, unless that assigns a variable to itself.
func (b *Block) Assign(value string, names ...string) {
	if value == strings.Join(names, ", ") {
		return
	}
	b.add(&Statement{form: assignment, names: names, text: value})
}

// Open adds a statement that ends in a block, such as an if.
func (b *Block) Open(header string) *Statement {
	return b.add(&Statement{text: header, Body: &Block{}})
}

// Range adds for names := range over.
func (b *Block) Range(over string, names ...string) *Statement {
	return b.add(&Statement{form: rangeLoop, names: names, text: over, Body: &Block{}})
}

// Code returns the statements of the block.
func (b *Block) Code() []jen.Code {
	return (&renderer{read: map[string]bool{}, assigned: map[string]bool{}}).block(b)
}

// renderer works from the last statement to the first, so it knows at each declaration what is read later.
type renderer struct {
	read, assigned map[string]bool
}

func (r *renderer) block(b *Block) []jen.Code {
	var code []jen.Code
	for i := len(b.statements) - 1; i >= 0; i-- {
		s := b.statements[i]
		if i > 0 && r.onlyCopies(s, b.statements[i-1]) {
			i--
			s = &Statement{form: assignment, names: s.names, text: b.statements[i].text}
		}
		code = append(code, r.statement(s)...)
	}
	slices.Reverse(code)
	return code
}

// onlyCopies reports whether s assigns what the statement before it defines, and nothing else reads that.
func (r *renderer) onlyCopies(s, before *Statement) bool {
	return s.form == assignment && (before.form == definition || before.form == pureDefinition) &&
		before.also == "" && before.Body == nil && s.text == strings.Join(before.names, ", ") &&
		!slices.ContainsFunc(before.names, func(name string) bool { return r.read[name] || r.assigned[name] })
}

// statement returns the code of s, last line first.
func (r *renderer) statement(s *Statement) []jen.Code {
	if s.form == inserted {
		code := r.block(s.Body)
		slices.Reverse(code)
		return code
	}
	if s.form == comment {
		return commentLines(s.text)
	}
	if s.form == plain && s.text == "" {
		return []jen.Code{jen.Empty()}
	}
	if r.dead(s) {
		return nil
	}
	var after []jen.Code
	if s.form != assignment && s.form != rangeLoop {
		for _, name := range s.names {
			if r.assigned[name] && !r.read[name] {
				after = append(after, jen.Id("_").Op("=").Id(name))
				r.read[name] = true
			}
		}
	}
	blocks := jen.Null()
	if s.Body != nil {
		blocks.Block(r.block(s.Body)...)
	}
	if s.Else != nil {
		blocks.Else().Block(r.block(s.Else)...)
	}
	header := r.header(s)
	for name := range identifiers(s.text + " " + s.Closing) {
		r.read[name] = true
	}
	return append(after, Expr(header).Add(blocks).Add(Expr(s.Closing)))
}

func (r *renderer) dead(s *Statement) bool {
	droppable := s.form == variable || s.form == pureDefinition
	return droppable && !slices.ContainsFunc(s.names, func(name string) bool { return r.read[name] || r.assigned[name] })
}

func (r *renderer) header(s *Statement) string {
	switch s.form {
	case plain:
		return s.text
	case assignment:
		for _, name := range s.names {
			r.assigned[name] = true
		}
		return strings.Join(s.names, ", ") + " = " + s.text
	}
	names, operator := r.declare(s.names), " := "
	if !slices.ContainsFunc(names, func(name string) bool { return name != "_" }) {
		operator = " = "
	}
	switch {
	case s.form == variable:
		return "var " + names[0] + " " + s.text
	case s.form == rangeLoop && operator == " = ":
		return "for range " + s.text
	case s.form == rangeLoop:
		return "for " + strings.TrimSuffix(strings.Join(names, ", "), ", _") + " := range " + s.text
	case s.also != "":
		names = append(names, s.also)
	}
	return strings.Join(names, ", ") + operator + s.text
}

// declare ends the life of names, and returns them with _ for each that is not read.
func (r *renderer) declare(names []string) []string {
	kept := slices.Clone(names)
	for i, name := range names {
		if !r.read[name] {
			kept[i] = "_"
		}
		delete(r.read, name)
		delete(r.assigned, name)
	}
	return kept
}

func commentLines(text string) []jen.Code {
	var lines []jen.Code
	for _, line := range slices.Backward(strings.Split(text, "\n")) {
		lines = append(lines, Comment(line))
	}
	return lines
}

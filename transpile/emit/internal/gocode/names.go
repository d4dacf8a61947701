package gocode

import (
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"unicode"
)

// Names hands out identifiers that shadow nothing: no name of an enclosing
// function, and none that a function within it has used.
type Names struct {
	outer      *Names
	own, inner map[string]bool
	// tried holds the last number tried for each base, so that a thousand equal hints stay quick.
	tried map[string]int
}

// NewNames returns the names of a file, of which reserved are taken.
func NewNames(reserved ...string) *Names {
	n := &Names{own: map[string]bool{}, inner: map[string]bool{}, tried: map[string]int{}}
	for _, name := range reserved {
		n.own[name] = true
	}
	return n
}

// Inner returns the names of a function within this one.
func (n *Names) Inner() *Names {
	inner := NewNames()
	inner.outer = n
	return inner
}

// New returns an unexported identifier that resembles hint.
func (n *Names) New(hint string) string { return n.unique(Unexported(hint)) }

// NewExported returns an exported identifier that resembles hint.
func (n *Names) NewExported(hint string) string { return n.unique(Exported(hint)) }

func (n *Names) unique(base string) string {
	name := base
	for n.inner[name] || n.visible(name) || token.IsKeyword(name) || types.Universe.Lookup(name) != nil {
		n.tried[base]++
		name = base + strconv.Itoa(n.tried[base]+1)
	}
	n.own[name] = true
	for outer := n.outer; outer != nil; outer = outer.outer {
		outer.inner[name] = true
	}
	return name
}

func (n *Names) visible(name string) bool { return n != nil && (n.own[name] || n.outer.visible(name)) }

// Exported spells a Pig name, such as by_user or a::b, as an exported Go name.
func Exported(hint string) string {
	words := strings.FieldsFunc(hint, func(r rune) bool { return r > unicode.MaxASCII || r == '_' || !isNameRune(r) })
	var name strings.Builder
	for _, word := range words {
		if word == strings.ToUpper(word) {
			word = strings.ToLower(word)
		}
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	if name.Len() == 0 || unicode.IsDigit(rune(name.String()[0])) {
		return "Field" + name.String()
	}
	return name.String()
}

// Unexported spells a Pig name as an unexported Go name.
func Unexported(hint string) string {
	name := Exported(hint)
	return strings.ToLower(name[:1]) + name[1:]
}

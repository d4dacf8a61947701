// Package goname makes Go identifiers from the names of scripts, classes and fields.
package goname

import (
	"go/token"
	"strconv"
	"strings"
	"unicode"
)

// Exported turns a name such as daily-report into DailyReport. The prefix leads a name that Go could not export.
func Exported(name, prefix string) string {
	var out strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		out.WriteString(string(letters))
	}
	if !token.IsExported(out.String()) {
		return prefix + out.String()
	}
	return out.String()
}

// Scope holds the names that are taken.
type Scope map[string]bool

// Claim takes name, with a number after it if it is taken or is a keyword, and returns it.
func (s Scope) Claim(name string) string {
	free := name
	for n := 2; s[free] || token.IsKeyword(free); n++ {
		free = name + strconv.Itoa(n)
	}
	s[free] = true
	return free
}

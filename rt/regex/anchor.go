package regex

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// anchor is a test of a position in the text.
type anchor uint8

const (
	atStart anchor = iota
	atEnd
	atLineStart
	atUnixLineStart
	atLineEnd
	atUnixLineEnd
	atLastLineEnd
	atLastUnixLineEnd
	atWordEdge
	notAtWordEdge
)

// lineEnds are the characters that end a line for Java, unless (?d) is set.
var lineEnds = runeSet{{'\n', '\n'}, {'\r', '\r'}, {0x85, 0x85}, {0x2028, 0x2029}}

func (a anchor) holds(s string, pos int) bool {
	before, after := s[:pos], s[pos:]
	switch a {
	case atStart:
		return before == ""
	case atEnd:
		return after == ""
	case atLineStart:
		return after != "" && (before == "" || lineEnds.has(lastRune(before)) && !withinCRLF(before, after))
	case atUnixLineStart:
		return after != "" && (before == "" || before[pos-1] == '\n')
	case atLineEnd:
		return after == "" || lineEnds.has(firstRune(after)) && !withinCRLF(before, after)
	case atUnixLineEnd:
		return after == "" || after[0] == '\n'
	case atLastLineEnd:
		return after == "" || after == "\r\n" || len(after) == utf8.RuneLen(firstRune(after)) && atLineEnd.holds(s, pos)
	case atLastUnixLineEnd:
		return after == "" || after == "\n"
	default:
		return (isWord(lastRune(before)) != isWord(firstRune(after))) == (a == atWordEdge)
	}
}

// general returns the same test in regexp2's syntax.
func (a anchor) general() string {
	const (
		end     = `[\n\r\x85\u2028\u2029]`
		notCRLF = `(?!(?<=\r)\n)`
		word    = `[\p{L}\p{Nd}\p{Mn}_]`
	)
	return [...]string{
		atStart:           `\A`,
		atEnd:             `\z`,
		atLineStart:       `(?!\z)(?:\A|(?<=` + end + `)` + notCRLF + `)`,
		atUnixLineStart:   `(?!\z)(?<![^\n])`,
		atLineEnd:         `(?=\z|` + end + `)` + notCRLF,
		atUnixLineEnd:     `(?![^\n])`,
		atLastLineEnd:     `(?=(?:\r\n|` + end + `)?\z)` + notCRLF,
		atLastUnixLineEnd: `(?=\n?\z)`,
		atWordEdge:        `(?:(?<=` + word + `)(?!` + word + `)|(?<!` + word + `)(?=` + word + `))`,
		notAtWordEdge:     `(?:(?<=` + word + `)(?=` + word + `)|(?<!` + word + `)(?!` + word + `))`,
	}[a]
}

// allows returns the characters before which the test may hold.
func (a anchor) allows() runeSet {
	switch a {
	case atEnd:
		return nil
	case atLineEnd, atUnixLineEnd, atLastLineEnd, atLastUnixLineEnd:
		return lineEnds
	default:
		return anyChar
	}
}

// isWord serves \b, which up to Java 18 knows all letters although \w does not.
func isWord(c rune) bool {
	if c < utf8.RuneSelf {
		return isLetter(c) || isDigit(c) || c == '_'
	}
	return unicode.In(c, unicode.L, unicode.Nd, unicode.Mn)
}

func withinCRLF(before, after string) bool {
	return strings.HasSuffix(before, "\r") && strings.HasPrefix(after, "\n")
}

func firstRune(s string) rune {
	c, _ := utf8.DecodeRuneInString(s)
	return c
}

func lastRune(s string) rune {
	c, _ := utf8.DecodeLastRuneInString(s)
	return c
}

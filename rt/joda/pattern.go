// Package joda reads and prints datetimes by Joda-Time's patterns, and has its zones, periods and calendar arithmetic.
//
// It embeds the time zone database, so only programs that call a date function link it.
package joda

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pig2go/pig2go/rt"
)

// field is what a run of one pattern letter stands for.
type field uint8

const (
	literal field = iota

	// These are numbers.
	century
	year
	yearOfEra
	weekYear
	month
	week
	dayOfYear
	day
	weekday
	hour          // 0 to 23
	clockHour     // 1 to 24
	halfDayHour   // 0 to 11
	halfClockHour // 1 to 12
	minute
	second
	milli
	fraction

	// These are words.
	era
	halfDay
	monthName
	weekdayName
	zoneName
	zoneID
	offset
	isoOffset

	fieldCount
)

func (f field) numeric() bool { return century <= f && f <= fraction }

func (f field) isYear() bool { return year <= f && f <= weekYear }

// token is a field with its number of letters, or literal text.
type token struct {
	field field
	count int
	text  string
	// digits is the most that a number may have when read.
	digits int
}

// Pattern is a compiled date pattern. It is not safe for concurrent use.
type Pattern struct {
	source string
	tokens []token
	err    error
	// lenient lets numbers overflow into the next field, and ignores text after the date.
	lenient bool
	// layout is nil unless the pattern has a usual form of fixed width.
	layout      *layout
	defaultZone *Zone
}

// Compile returns the pattern that text describes in Joda-Time's letters. If it is malformed, Err says why.
//
//pig2go:compile
func Compile(text string) *Pattern { return compile(text, jodaField) }

// CompileLegacy returns the pattern that text describes in the letters of Java's SimpleDateFormat.
// Like that class it reads leniently: January 32 is February 1, and text after the date is ignored.
func CompileLegacy(text string) *Pattern {
	p := compile(text, legacyField)
	p.lenient = true
	return p
}

// Err says why the pattern is malformed, or is nil.
func (p *Pattern) Err() error { return p.err }

// String returns the text of the pattern.
func (p *Pattern) String() string { return p.source }

// DefaultZone is the function of that name, looked up once for all the rows of a call site.
func (p *Pattern) DefaultZone(ctx *rt.Context) *Zone {
	if p.defaultZone == nil {
		p.defaultZone = DefaultZone(ctx)
	}
	return p.defaultZone
}

func compile(text string, fieldOf func(letter byte, count int) field) *Pattern {
	p := &Pattern{source: strings.Clone(text)}
	if text == "" {
		p.err = errors.New("the date pattern is empty")
	}
	for rest := p.source; rest != ""; {
		var t token
		if letter := rest[0]; isLetter(letter) {
			t.count = len(rest) - len(strings.TrimLeft(rest, rest[:1]))
			if t.field, rest = fieldOf(letter, t.count), rest[t.count:]; t.field == literal {
				p.err = fmt.Errorf("the letter %c has no meaning in the date pattern '%s'; put literal text in single quotes", letter, text)
			}
		} else {
			t.text, rest = cutLiteral(rest)
		}
		p.tokens = append(p.tokens, t)
	}
	for i := range p.tokens {
		p.tokens[i].digits = p.tokens[i].maxDigits(i+1 < len(p.tokens) && p.tokens[i+1].field.numeric())
	}
	if p.err == nil {
		p.layout = newLayout(p.tokens)
	}
	return p
}

// cutLiteral reads up to the next letter outside quotes. Two quotes stand for one.
func cutLiteral(s string) (text, rest string) {
	var out []byte
	for quoted := false; s != "" && (quoted || !isLetter(s[0])); s = s[1:] {
		switch {
		case strings.HasPrefix(s, "''"):
			out, s = append(out, '\''), s[1:]
		case s[0] == '\'':
			quoted = !quoted
		default:
			out = append(out, s[0])
		}
	}
	return string(out), s
}

func (t *token) maxDigits(beforeNumber bool) int {
	const most = 9
	switch {
	case t.field.isYear() && !beforeNumber:
		return most
	case t.field == fraction:
		return t.count
	case t.field.isYear() || t.field == century || t.field == weekday:
		return min(t.count, most)
	case t.field == dayOfYear || t.field == milli:
		return min(max(t.count, 3), most)
	}
	return min(max(t.count, 2), most)
}

// letterFields has literal for a letter with no meaning.
var letterFields = [...]field{
	'G': era, 'C': century, 'Y': yearOfEra, 'y': year, 'x': weekYear, 'M': month, 'w': week, 'D': dayOfYear, 'd': day,
	'e': weekday, 'E': weekdayName, 'a': halfDay, 'H': hour, 'k': clockHour, 'K': halfDayHour, 'h': halfClockHour,
	'm': minute, 's': second, 'S': fraction, 'Z': offset, 'z': zoneName,
}

func jodaField(letter byte, count int) field {
	switch {
	case letter == 'M' && count >= 3:
		return monthName
	case letter == 'Z' && count >= 3:
		return zoneID
	}
	return letterFields[letter]
}

func legacyField(letter byte, count int) field {
	switch letter {
	case 'C', 'x', 'e':
		return literal
	case 'L':
		return jodaField('M', count)
	case 'Y':
		return weekYear
	case 'u':
		return weekday
	case 'S':
		return milli
	case 'X':
		return isoOffset
	case 'Z':
		return offset
	}
	return jodaField(letter, count)
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isDigit(c byte) bool { return c-'0' <= 9 }

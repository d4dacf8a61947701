package joda

import (
	"errors"
	"strings"
	"sync"
	"time"
)

// Keep says which zone in the text, if any, the datetime that is read stays in.
type Keep uint8

// In every case a zone in the text fixes the instant.
const (
	KeepNoZone Keep = iota
	KeepNamedZone
	KeepAnyZone
)

// The ways in which text can fail a well-formed pattern.
var (
	errMismatch = errors.New("it does not fit the pattern")
	errRange    = errors.New("the calendar or the clock has no such value")
	errSkipped  = errors.New("the clocks skip that time when daylight saving starts")
)

// Parse reads s. Unless the text or keep says otherwise, it is a time of zone and stays there.
func (p *Pattern) Parse(s string, zone *Zone, keep Keep) (time.Time, error) {
	if p.layout == nil || zone.err != nil {
		return p.parseFields(s, zone, keep)
	}
	wall, millis, ok := p.layout.read(s)
	switch {
	case !ok:
		return p.parseFields(s, zone, keep)
	case zone.location == time.UTC:
		return time.Unix(int64(wall), int64(millis)*1e6).UTC(), nil
	}
	return zone.at(wall, millis)
}

func (p *Pattern) parseFields(s string, zone *Zone, keep Keep) (time.Time, error) {
	if p.err != nil || zone.err != nil {
		return time.Time{}, errors.Join(p.err, zone.err)
	}
	r := reader{rest: s, lenient: p.lenient}
	for i := range p.tokens {
		if !r.read(&p.tokens[i]) {
			return time.Time{}, errMismatch
		}
	}
	if r.rest != "" && !p.lenient {
		return time.Time{}, errMismatch
	}
	return r.resolve(zone, keep)
}

// reader gathers the fields of a text.
type reader struct {
	rest    string
	lenient bool
	values  [fieldCount]int
	// given has a bit for each field that was read.
	given uint32
	zone  *Zone
	// outOfRange says that some field has a value that it cannot have.
	outOfRange bool
}

func (r *reader) set(f field, value int) { r.values[f], r.given = value, r.given|1<<f }

func (r *reader) has(f field) bool { return r.given&(1<<f) != 0 }

func (r *reader) read(t *token) bool {
	switch t.field {
	case literal:
		return r.accept(t.text)
	case fraction:
		millis, digits := leadingMillis(r.rest, t.digits)
		r.set(milli, millis)
		r.rest = r.rest[digits:]
		return digits > 0
	case era:
		return r.word(era, eraNames, 0)
	case halfDay:
		return r.word(halfDay, halfDayNames, 0)
	case monthName:
		return r.word(month, monthNames, 1)
	case weekdayName:
		return r.word(weekday, weekdayNames, 1)
	case zoneID:
		return r.zoneID()
	case zoneName:
		return r.zoneName() || r.lenient && r.offset()
	case offset, isoOffset:
		return r.offset() || r.lenient && r.zoneName()
	default:
		return r.number(t)
	}
}

// accept takes text in any case.
func (r *reader) accept(text string) bool {
	if len(r.rest) < len(text) || r.rest[:len(text)] != text && !strings.EqualFold(r.rest[:len(text)], text) {
		return false
	}
	r.rest = r.rest[len(text):]
	return true
}

// word reads one of names, in full or abbreviated. The first has the value first.
func (r *reader) word(f field, names []string, first int) bool {
	for i, name := range names {
		if r.rest == "" || r.rest[0]&^0x20 != name[0] {
			continue
		}
		if short := min(len(name), shortName); r.accept(name[:short]) {
			r.accept(name[short:])
			r.set(f, first+i)
			return true
		}
	}
	return false
}

func (r *reader) number(t *token) bool {
	negative := t.field.isYear() && r.accept("-")
	signed := negative || t.field.isYear() && r.accept("+")
	n, digits := leadingNumber(r.rest, t.digits)
	r.rest = r.rest[digits:]
	switch {
	case negative:
		n = -n
	case t.field.isYear() && t.count == 2 && digits == 2 && !signed:
		n = earliestShortYear() + (n-earliestShortYear()%100+100)%100
	}
	r.set(t.field, n)
	return digits > 0
}

// earliestShortYear is the first of the hundred years that two digits can stand for.
var earliestShortYear = sync.OnceValue(func() int { return time.Now().Year() - 80 })

func (r *reader) offset() bool {
	seconds, rest, ok := cutOffset(r.rest)
	if ok {
		r.rest = rest
		r.set(offset, seconds)
	}
	return ok
}

func (r *reader) zoneName() bool {
	for _, known := range &namedZones {
		if r.accept(known.name) {
			r.zone = CompileZone(known.id)
			if r.lenient {
				r.offset() // SimpleDateFormat reads GMT+01:00.
			}
			return true
		}
	}
	return false
}

// zoneID reads the longest id that ends where a word does.
func (r *reader) zoneID() bool {
	const longestID = 32
	end := 0
	for end < min(len(r.rest), longestID) && (isLetter(r.rest[end]) || strings.IndexByte("0123456789/_+-:", r.rest[end]) >= 0) {
		end++
	}
	for ; end > 0; end-- {
		if end < len(r.rest) && isLetter(r.rest[end]) {
			continue
		}
		if zone := CompileZone(r.rest[:end]); zone.err == nil {
			r.zone, r.rest = zone, r.rest[end:]
			return true
		}
	}
	return false
}

// leadingNumber reads up to limit digits.
func leadingNumber(s string, limit int) (n, digits int) {
	for ; digits < min(limit, len(s)) && isDigit(s[digits]); digits++ {
		n = n*10 + int(s[digits]-'0')
	}
	return n, digits
}

// leadingMillis reads up to limit digits as the fraction of a second.
func leadingMillis(s string, limit int) (millis, digits int) {
	for unit := 100; digits < min(limit, len(s)) && isDigit(s[digits]); digits++ {
		millis, unit = millis+unit*int(s[digits]-'0'), unit/10
	}
	return millis, digits
}

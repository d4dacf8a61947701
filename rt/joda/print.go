package joda

import (
	"time"

	"github.com/pig2go/pig2go/rt/internal/chars"
)

// The words of each field, in the order of their values.
var (
	eraNames     = []string{"BC", "AD"}
	halfDayNames = []string{"AM", "PM"}
	weekdayNames = []string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}
	monthNames   = []string{
		"January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December",
	}
)

// shortName is the length of an abbreviated month or weekday.
const shortName = 3

// printer is a datetime taken apart.
type printer struct {
	time             time.Time
	wall             Wall
	year, month, day int
	secondOfDay      int
}

// Append appends t, in its own zone, as a well-formed pattern shows it.
func (p *Pattern) Append(dst []byte, t time.Time) []byte {
	v := printer{time: t, wall: WallOf(t)}
	v.year, v.month, v.day = v.wall.Date()
	v.secondOfDay = v.wall.SecondOfDay()
	for i := range p.tokens {
		switch token := &p.tokens[i]; {
		case token.field == literal:
			dst = append(dst, token.text...)
		case token.field == fraction:
			dst = appendFraction(dst, t.Nanosecond()/1e6, token.count)
		case token.field.isYear() && token.count == 2:
			y := v.number(token.field)
			dst = chars.AppendPadded(dst, max(y, -y)%100, 2)
		case token.field.numeric():
			dst = chars.AppendPadded(dst, v.number(token.field), token.count)
		default:
			dst = v.appendWord(dst, token)
		}
	}
	return dst
}

func (v *printer) number(f field) int {
	h := v.secondOfDay / 3600
	switch f {
	case century:
		return max(v.year, -v.year) / 100
	case year:
		return v.year
	case yearOfEra:
		return max(v.year, 1-v.year)
	case weekYear:
		y, _ := v.time.ISOWeek()
		return y
	case month:
		return v.month
	case week:
		_, w := v.time.ISOWeek()
		return w
	case dayOfYear:
		return v.time.YearDay()
	case day:
		return v.day
	case weekday:
		return v.wall.Weekday()
	case hour:
		return h
	case clockHour:
		return (h+23)%24 + 1
	case halfDayHour:
		return h % 12
	case halfClockHour:
		return (h+11)%12 + 1
	case minute:
		return v.secondOfDay / 60 % 60
	case second:
		return v.secondOfDay % 60
	default:
		return v.time.Nanosecond() / 1e6
	}
}

func appendFraction(dst []byte, millis, count int) []byte {
	for range count {
		dst, millis = append(dst, byte('0'+millis/100)), millis%100*10
	}
	return dst
}

func (v *printer) appendWord(dst []byte, t *token) []byte {
	long := t.count > shortName
	name := func(full string) []byte {
		if long {
			return append(dst, full...)
		}
		return append(dst, full[:shortName]...)
	}
	switch t.field {
	case era:
		return append(dst, eraNames[min(max(v.year, 0), 1)]...)
	case halfDay:
		return append(dst, halfDayNames[v.secondOfDay/(secondsPerDay/2)]...)
	case monthName:
		return name(monthNames[v.month-1])
	case weekdayName:
		return name(weekdayNames[v.wall.Weekday()-1])
	case zoneName:
		return appendZoneName(dst, v.time, long)
	case zoneID:
		return appendZoneID(dst, v.time)
	default:
		return t.appendOffset(dst, int(int64(v.wall)-v.time.Unix()))
	}
}

// appendOffset serves Joda's Z and ZZ, and SimpleDateFormat's X, XX and XXX.
func (t *token) appendOffset(dst []byte, seconds int) []byte {
	switch {
	case t.field == isoOffset && seconds == 0:
		return append(dst, 'Z')
	case t.field == isoOffset && t.count == 1:
		return appendOffset(dst, seconds, "")[:len(dst)+len("+01")]
	case t.field == isoOffset && t.count > 2, t.field == offset && t.count == 2:
		return appendOffset(dst, seconds, ":")
	}
	return appendOffset(dst, seconds, "")
}

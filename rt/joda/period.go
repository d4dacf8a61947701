package joda

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Period is an amount of time in calendar units. It never changes, so goroutines may share it.
type Period struct {
	years, months, weeks, days int
	millis                     int64
	err                        error
}

// CompilePeriod reads an ISO 8601 period such as P1Y2M3W4DT5H6M7.8S. If it is malformed, Add says so.
//
//pig2go:compile
func CompilePeriod(text string) *Period {
	rest, ok := strings.CutPrefix(strings.ToUpper(text), "P")
	date, clock, hasClock := strings.Cut(rest, "T")
	p := &Period{
		years: cutAmount(&date, "Y"), months: cutAmount(&date, "M"), weeks: cutAmount(&date, "W"), days: cutAmount(&date, "D"),
	}
	ok = ok && (!hasClock || clock != "")
	p.millis = int64(cutAmount(&clock, "H"))*3_600_000 + int64(cutAmount(&clock, "M"))*60_000 + cutSeconds(&clock)
	if !ok || date != "" || clock != "" {
		p.err = fmt.Errorf("'%s' is no ISO 8601 duration; write it like P1D, PT2H30M or P1Y-2M", text)
	}
	return p
}

// cutAmount takes a number and its unit off the front of *s, if they are there.
func cutAmount(s *string, unit string) int {
	digits, rest, found := strings.Cut(*s, unit)
	if !found {
		return 0
	}
	n, err := strconv.ParseInt(digits, 10, 32)
	if err != nil {
		return 0
	}
	*s = rest
	return int(n)
}

// cutSeconds takes seconds that may have a fraction, and returns milliseconds.
func cutSeconds(s *string) int64 {
	point := strings.IndexAny(*s, ".,")
	if point < 0 {
		return int64(cutAmount(s, "S")) * 1000
	}
	whole, err := strconv.ParseInt((*s)[:point], 10, 32)
	millis, digits := leadingMillis((*s)[point+1:], len(*s))
	if err != nil || (*s)[point+1+digits:] != "S" {
		return 0
	}
	if (*s)[0] == '-' {
		millis = -millis
	}
	*s = ""
	return whole*1000 + int64(millis)
}

var errOutOfRange = errors.New("the result is beyond the range of a datetime")

// Add returns t plus the period if sign is 1, or minus it if sign is -1.
// The units apply from years down, and all but hours, minutes and seconds keep the wall clock.
func (p *Period) Add(t time.Time, sign int) (time.Time, error) {
	if p.err != nil {
		return t, p.err
	}
	millis := t.Nanosecond() / 1e6
	for _, months := range [...]int{12 * p.years, p.months} {
		if months == 0 {
			continue
		}
		if y := t.Year() + sign*months/12; max(y, -y) >= maxYear {
			return t, errOutOfRange
		}
		t = WallOf(t).addMonths(sign*months).In(t.Location(), millis)
	}
	for _, days := range [...]int{7 * p.weeks, p.days} {
		if days != 0 {
			t = WallOf(t).AddDays(sign*days).In(t.Location(), millis)
		}
	}
	elapsed := int64(sign) * p.millis
	t = time.Unix(t.Unix()+elapsed/1000, (int64(millis)+elapsed%1000)*1e6).In(t.Location())
	if seconds := t.Unix(); max(seconds, -seconds) >= math.MaxInt64/1000 {
		return t, errOutOfRange
	}
	return t, nil
}

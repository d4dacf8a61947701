package dates

import (
	"time"

	"github.com/pig2go/pig2go/rt/joda"
)

// GetYear gives the year of a datetime in its own zone.
//
//pig2go:name GetYear
func GetYear(t time.Time) int32 {
	year, _, _ := joda.DateOf(t)
	return int32(year)
}

// GetMonth gives the month of a datetime, from 1 to 12, in its own zone.
//
//pig2go:name GetMonth
func GetMonth(t time.Time) int32 {
	_, month, _ := joda.DateOf(t)
	return int32(month)
}

// GetDay gives the day of the month of a datetime in its own zone.
//
//pig2go:name GetDay
func GetDay(t time.Time) int32 {
	_, _, day := joda.DateOf(t)
	return int32(day)
}

// GetHour gives the hour of a datetime, from 0 to 23, in its own zone.
//
//pig2go:name GetHour
func GetHour(t time.Time) int32 { return int32(joda.WallOf(t).SecondOfDay() / 3600) }

// GetMinute gives the minute of a datetime in its own zone.
//
//pig2go:name GetMinute
func GetMinute(t time.Time) int32 { return int32(joda.WallOf(t).SecondOfDay() / 60 % 60) }

// GetSecond gives the second of a datetime in its own zone.
//
//pig2go:name GetSecond
func GetSecond(t time.Time) int32 { return int32(joda.WallOf(t).SecondOfDay() % 60) }

// GetMilliSecond gives the millisecond of a datetime, from 0 to 999.
//
//pig2go:name GetMilliSecond
func GetMilliSecond(t time.Time) int32 { return int32(t.Nanosecond() / 1e6) }

// GetWeek gives the ISO 8601 week of a datetime, from 1 to 53, in its own zone.
//
//pig2go:name GetWeek
func GetWeek(t time.Time) int32 {
	_, week := t.ISOWeek()
	return int32(week)
}

// GetWeekYear gives the year to which the ISO 8601 week of a datetime belongs, in its own zone.
//
//pig2go:name GetWeekYear
func GetWeekYear(t time.Time) int32 {
	year, _ := t.ISOWeek()
	return int32(year)
}

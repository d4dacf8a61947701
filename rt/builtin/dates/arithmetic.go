package dates

import (
	"time"

	"github.com/pig2go/pig2go/rt/joda"
)

// AddDuration gives a datetime plus an ISO 8601 period such as 'P1M' or 'PT2H30M'.
// Years, months, weeks and days keep the wall clock, and a day that the month lacks becomes its last.
//
//pig2go:name AddDuration
func AddDuration(t time.Time, period *joda.Period) (time.Time, error) { return period.Add(t, 1) }

// SubtractDuration gives a datetime minus an ISO 8601 period, by the rules of AddDuration.
//
//pig2go:name SubtractDuration
func SubtractDuration(t time.Time, period *joda.Period) (time.Time, error) { return period.Add(t, -1) }

// YearsBetween gives end minus start in whole calendar years.
//
//pig2go:name YearsBetween
func YearsBetween(end, start time.Time) int64 { return MonthsBetween(end, start) / 12 }

// MonthsBetween gives end minus start in whole calendar months.
//
//pig2go:name MonthsBetween
func MonthsBetween(end, start time.Time) int64 { return joda.MonthsBetween(end, start) }

// WeeksBetween gives end minus start in whole weeks of 168 hours.
//
//pig2go:name WeeksBetween
func WeeksBetween(end, start time.Time) int64 { return DaysBetween(end, start) / 7 }

// DaysBetween gives end minus start in whole days of 24 hours.
//
//pig2go:name DaysBetween
func DaysBetween(end, start time.Time) int64 { return HoursBetween(end, start) / 24 }

// HoursBetween gives end minus start in whole hours.
//
//pig2go:name HoursBetween
func HoursBetween(end, start time.Time) int64 { return MinutesBetween(end, start) / 60 }

// MinutesBetween gives end minus start in whole minutes.
//
//pig2go:name MinutesBetween
func MinutesBetween(end, start time.Time) int64 { return SecondsBetween(end, start) / 60 }

// SecondsBetween gives end minus start in whole seconds.
//
//pig2go:name SecondsBetween
func SecondsBetween(end, start time.Time) int64 { return MilliSecondsBetween(end, start) / 1000 }

// MilliSecondsBetween gives end minus start in milliseconds.
//
//pig2go:name MilliSecondsBetween
func MilliSecondsBetween(end, start time.Time) int64 { return end.UnixMilli() - start.UnixMilli() }

package datetime

import (
	"cmp"
	"time"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/builtin/dates"
	"github.com/pig2go/pig2go/rt/joda"
)

// ISOYearsBetween gives end minus start, both ISO 8601 text, in whole years.
//
//pig2go:name org.apache.pig.piggybank.evaluation.datetime.diff.ISOYearsBetween
func ISOYearsBetween(ctx *rt.Context, end, start string) (int64, error) {
	return between(ctx, end, start, dates.YearsBetween)
}

// ISOMonthsBetween gives end minus start, both ISO 8601 text, in whole months.
//
//pig2go:name org.apache.pig.piggybank.evaluation.datetime.diff.ISOMonthsBetween
func ISOMonthsBetween(ctx *rt.Context, end, start string) (int64, error) {
	return between(ctx, end, start, dates.MonthsBetween)
}

// ISODaysBetween gives end minus start, both ISO 8601 text, in whole days.
//
//pig2go:name org.apache.pig.piggybank.evaluation.datetime.diff.ISODaysBetween
func ISODaysBetween(ctx *rt.Context, end, start string) (int64, error) {
	return between(ctx, end, start, dates.DaysBetween)
}

// ISOHoursBetween gives end minus start, both ISO 8601 text, in whole hours.
//
//pig2go:name org.apache.pig.piggybank.evaluation.datetime.diff.ISOHoursBetween
func ISOHoursBetween(ctx *rt.Context, end, start string) (int64, error) {
	return between(ctx, end, start, dates.HoursBetween)
}

// ISOMinutesBetween gives end minus start, both ISO 8601 text, in whole minutes.
//
//pig2go:name org.apache.pig.piggybank.evaluation.datetime.diff.ISOMinutesBetween
func ISOMinutesBetween(ctx *rt.Context, end, start string) (int64, error) {
	return between(ctx, end, start, dates.MinutesBetween)
}

// ISOSecondsBetween gives end minus start, both ISO 8601 text, in whole seconds.
//
//pig2go:name org.apache.pig.piggybank.evaluation.datetime.diff.ISOSecondsBetween
func ISOSecondsBetween(ctx *rt.Context, end, start string) (int64, error) {
	return between(ctx, end, start, dates.SecondsBetween)
}

// between measures by the calendar of the default zone, whatever offsets the texts have.
func between(ctx *rt.Context, end, start string, measure func(end, start time.Time) int64) (int64, error) {
	to, endErr := dates.ToDateISO(ctx, end)
	from, startErr := dates.ToDateISO(ctx, start)
	return measure(to, from.In(joda.DefaultZone(ctx).Location())), cmp.Or(endErr, startErr)
}

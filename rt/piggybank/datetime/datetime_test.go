package datetime

import (
	"fmt"
	"testing"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/joda"
)

// utcJob answers UTC for its only setting, the default zone.
type utcJob struct{ rt.Host }

func (utcJob) Setting(string) string { return "UTC" }

func (utcJob) Warn(string) {}

func show(result any, err error) string {
	if err != nil {
		return "error"
	}
	if text, ok := result.(rt.Opt[string]); ok && !text.Ok {
		return "null"
	} else if ok {
		return text.V
	}
	return fmt.Sprint(result)
}

func TestFunctions(t *testing.T) {
	const at, from, to = "2021-01-03T23:45:10.5+05:30", "2020-03-04", "2021-03-03T23:59:59.500Z"
	ctx := &rt.Context{Host: utcJob{}}
	for i, c := range [][2]string{
		{show(CustomFormatToISO(nil, ctx, "2021 -0700", joda.Compile("yyyy Z"))), "2021-01-01T00:00:00.000-07:00"},
		{show(CustomFormatToISO(nil, ctx, "2021-02-30", joda.Compile("yyyy-MM-dd"))), "null"},
		{show(CustomFormatToISO(nil, ctx, "2021", joda.Compile("yyyyT"))), "error"},
		{show(ISOToUnix(ctx, "1969-12-31T23:59:59Z")), "-1000"},
		{show(UnixToISO(nil, ctx, -1)), "1969-12-31T23:59:59.999Z"},
		{show(ISOToSecond(nil, ctx, at)), "2021-01-03T23:45:10.000+05:30"},
		{show(ISOToMinute(nil, ctx, at)), "2021-01-03T23:45:00.000+05:30"},
		{show(ISOToHour(nil, ctx, at)), "2021-01-03T23:00:00.000+05:30"},
		{show(ISOToDay(nil, ctx, at)), "2021-01-03T00:00:00.000+05:30"},
		{show(ISOToWeek(nil, ctx, at)), "2020-12-28T00:00:00.000+05:30"},
		{show(ISOToMonth(nil, ctx, to)), "2021-03-01T00:00:00.000Z"},
		{show(ISOToYear(nil, ctx, to)), "2021-01-01T00:00:00.000Z"},
		{show(ISOToDay(nil, ctx, "soon")), "error"},
		{show(ISOYearsBetween(ctx, to, from)), "0"},
		{show(ISOMonthsBetween(ctx, from, to)), "-11"},
		{show(ISODaysBetween(ctx, to, from)), "364"},
		{show(ISOHoursBetween(ctx, to, from)), "8759"},
		{show(ISOMinutesBetween(ctx, to, from)), "525599"},
		{show(ISOSecondsBetween(ctx, to, from)), "31535999"},
		{show(new(DiffDate).Exec(ctx, "20200101", "20210101"), nil), "{-366 true}"},
		{show(new(DiffDate).Exec(ctx, "today", "20210101"), nil), "{0 false}"},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d: got %s, want %s", i, c[0], c[1])
		}
	}
}

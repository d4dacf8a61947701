package report

import (
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestHints(t *testing.T) {
	for value, want := range map[string]string{
		"age": "header", "3,5": "decimal comma", `"4"`: "CSVExcelStorage", `\N`: "missing value",
		"1\x002\x00": "UTF-16", "99999999999": "too large", "forty": "", "2020-01-02": "like a date", "": "",
		"1;a;2,5": "another separator", "  ": "white space", `b"`: "YES_MULTILINE", "$2.50": "currency", "1 234": "thousands",
		"#DIV/0!": "spreadsheet", "Total": "totals",
	} {
		u := Unreadable{Field: "age", Type: "int", Value: value, Line: 2}
		if got := u.hint(); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%q: got %q", value, got)
		}
	}
}

func TestSummary(t *testing.T) {
	r := Report{
		Script: "x.pig", Seconds: 1.5, SpilledBytes: 3e9, Counters: map[string]int64{"odd": 2}, Warnings: make([]Warning, 1),
		Inputs: []Flow{{Path: "in", Rows: 1234567, Bytes: 12_500_000}}, Outputs: []Flow{{Rows: 1, Bytes: 4}},
	}
	const want = `read 1,234,567 rows (12.5 MB) from in
wrote 1 row (4 bytes) to standard output
counted odd: 2
x.pig took 1.50 s, spilled 3.0 GB, with 1 warning
`
	var got strings.Builder
	if r.WriteSummary(&got); got.String() != want {
		t.Errorf("got\n%s", &got)
	}
}

func TestMeter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		var done atomic.Int64
		m := NewMeter(&screen, func() int { return 80 })
		stop := m.Watch(Work{Name: "x.pig:1: a", Done: &done, Total: 9e6, Bytes: true})
		done.Store(1e6)
		time.Sleep(meterPeriod * 3 / 2)
		show(m.Around(&screen), "row\n")
		stop()
		if want := "x.pig:1: a  11%  1.0 MB  4.0 MB/s  2s left" + clearLine + "row\n"; screen.String() != want {
			t.Errorf("got %q", screen.String())
		}
	})
}

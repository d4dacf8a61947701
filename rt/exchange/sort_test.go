package exchange_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pig2go/pig2go/rt/exchange"
	"github.com/pig2go/pig2go/rt/job"
)

var limits = []int64{-1, 0, 1, 10, 250}

func sortedRows(rows []row) []row {
	return slices.SortedStableFunc(slices.Values(rows), func(a, b row) int { return strings.Compare(a.key, b.key) })
}

func numbered(rows []row, limit int64) (lines []string) {
	for i, r := range rows {
		if int64(i) == limit {
			break
		}
		lines = append(lines, fmt.Sprint(i, r.key, r.value))
	}
	return lines
}

func formatRows(batch *exchange.Rows) (lines []string) {
	for i, r := range batch.Records {
		lines = append(lines, fmt.Sprint(batch.Before+int64(i), string(r.Key()), string(r.Value())))
	}
	return lines
}

func TestSort(t *testing.T) {
	forEachCase(t, func(t *testing.T, s setting, rows func() []row) {
		for _, limit := range limits {
			input := rows()
			var out *output
			s.run(t, func(b *job.Batch) {
				sort := exchange.NewSort(b, site, func() int64 { return limit })
				feedUnion(b, sort, 0, input)
				out = drain(b, sort, formatRows)
			})
			out.check(t, numbered(sortedRows(input), limit), true)
		}
	})
}

func TestTopRowsOfFallingInputStayFew(t *testing.T) {
	input := make([]row, 20_000)
	for i := range input {
		input[i] = row{key: fmt.Sprintf("%05d\x00", len(input)-i)}
	}
	var held int64
	settings[3].run(t, func(b *job.Batch) {
		sort := exchange.NewSort(b, site, func() int64 { return 1 })
		feed(b, sort, 0, input)
		drain(b, sort, func(*exchange.Rows) []string { held = sort.Size(); return nil })
	})
	if held == 0 || held > 2000 {
		t.Errorf("held %d bytes", held)
	}
}

func TestRank(t *testing.T) {
	forEachCase(t, func(t *testing.T, s setting, rows func() []row) {
		for _, dense := range []bool{false, true} {
			input := rows()
			var out *output
			s.run(t, func(b *job.Batch) {
				sort := exchange.NewRank(b, site, dense)
				feed(b, sort, 0, input)
				out = drain(b, sort, func(batch *exchange.Rows) (lines []string) {
					for i, r := range batch.Records {
						lines = append(lines, fmt.Sprint(batch.Ranks[i], " ", string(r.Value())))
					}
					return lines
				})
			})
			var want []string
			for i, g := range cogroup(exchange.Options{}, input) {
				rank := len(want) + 1
				if dense {
					rank = i + 1
				}
				want = append(want, each(func(value string) string { return fmt.Sprint(rank, " ", value) })(g.values[0])...)
			}
			out.check(t, want, true)
		}
	})
}

func TestSequence(t *testing.T) {
	forEachCase(t, func(t *testing.T, s setting, rows func() []row) {
		for _, limit := range limits {
			input := rows()
			var out *output
			s.run(t, func(b *job.Batch) {
				sequence := exchange.NewSequence(b, site, func() int64 { return limit })
				feedUnion(b, sequence, 0, input)
				out = drain(b, sequence, formatRows)
			})
			out.check(t, numbered(input, limit), true)
		}
	})
}

func TestLimitStopsItsProducer(t *testing.T) {
	var read atomic.Int64
	settings[0].run(t, func(b *job.Batch) {
		sequence := exchange.NewSequence(b, site, func() int64 { return 3 })
		job.AddStage(b, job.Stage[[]row]{Source: make(table, 1000), Sinks: []job.Sink{sequence},
			Start: func(w *job.Worker) func([]row) {
				o := sequence.Writer(w, 0)
				return func(batch []row) {
					for range batch {
						read.Add(1)
						o.Put(o.Begin(), 0)
					}
				}
			}})
	})
	if read.Load() != sourceBatch {
		t.Errorf("read %d rows, want one batch", read.Load())
	}
}

func TestScalar(t *testing.T) {
	for rows, want := range []string{" false", "x true", "test.pig:1: r: the relation is used as a scalar"} {
		var got string
		err := settings[2].execute(t, func(b *job.Batch) {
			scalar := exchange.NewScalar(b, site)
			feedUnion(b, scalar, 0, slices.Repeat([]row{{value: "x"}}, rows))
			job.AddStage(b, job.Stage[[]row]{Source: table{}, After: []job.Sink{scalar}, Start: func(*job.Worker) func([]row) {
				value, ok := scalar.Value()
				got = fmt.Sprint(string(value), " ", ok)
				return func([]row) {}
			}})
		})
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%d rows give %q, want %q", rows, got, want)
		}
	}
}

func TestFailedSpillNamesTheStatement(t *testing.T) {
	script := job.Script{Name: "test.pig", Run: func(j *job.Job) {
		b := j.NewBatch()
		feed(b, exchange.NewSort(b, site, nil), 0, slices.Repeat([]row{{key: "k"}}, 5000))
		b.Run()
	}}
	err := job.Execute(t.Context(), &script, job.Options{Memory: 16 << 10, TempDir: filepath.Join(t.TempDir(), "absent")})
	if err == nil || !strings.HasPrefix(err.Error(), "test.pig:1") || !strings.Contains(err.Error(), "--temp") {
		t.Errorf("got %v", err)
	}
}

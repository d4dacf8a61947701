package exchange_test

import (
	"slices"
	"testing"

	"github.com/pig2go/pig2go/rt/exchange"
	"github.com/pig2go/pig2go/rt/job"
)

type collection interface {
	Begin() []byte
	Put([]byte, int)
	Len() int
	Rows() exchange.Cursor
}

// checkCollection fills a Sorter or a Set and reads it twice.
func checkCollection(t *testing.T, c collection, input []row, want []string) {
	t.Helper()
	for _, r := range input {
		c.Put(append(append(c.Begin(), r.key...), r.value...), len(r.key))
	}
	if c.Len() != len(want) {
		t.Errorf("Len is %d, want %d", c.Len(), len(want))
	}
	for range 2 {
		var records []exchange.Record
		for cursor := c.Rows(); cursor.Next(); {
			records = append(records, cursor.Record())
		}
		checkLines(t, formatRows(&exchange.Rows{Records: records}), want)
	}
}

func TestSorter(t *testing.T) {
	forEachCase(t, func(t *testing.T, s setting, rows func() []row) {
		s.run(t, func(b *job.Batch) {
			sorter := exchange.NewSorter(b, site)
			for _, limit := range append(limits, -1) {
				input := rows()
				sorter.Reset(limit)
				checkCollection(t, sorter, input, numbered(sortedRows(input), limit))
			}
		})
	})
}

func TestSet(t *testing.T) {
	forEachCase(t, func(t *testing.T, s setting, rows func() []row) {
		s.run(t, func(b *job.Batch) {
			set := exchange.NewSet(b, site)
			for _, part := range []int{1, 100, 2} {
				input, seen := rows(), map[string]bool{}
				input = input[:len(input)/part]
				want := slices.DeleteFunc(slices.Clone(input), func(r row) bool {
					defer func() { seen[r.key] = true }()
					return seen[r.key]
				})
				set.Reset()
				checkCollection(t, set, input, numbered(want, -1))
			}
		})
	})
}

func TestNestedOperatorsDoNotAllocate(t *testing.T) {
	settings[2].run(t, func(b *job.Batch) {
		sorter, set := exchange.NewSorter(b, site), exchange.NewSet(b, site)
		allocations := testing.AllocsPerRun(10, func() {
			sorter.Reset(3)
			set.Reset()
			for _, c := range []collection{sorter, set} {
				for i := range 100 {
					c.Put(append(c.Begin(), byte(i*37)), 1)
				}
				c.Rows()
			}
		})
		if allocations > 0 {
			t.Errorf("%v allocations for a bag", allocations)
		}
	})
}

// keyless lets a Spool stand for a collection.
type keyless struct{ *exchange.Spool }

func (s keyless) Put(b []byte, _ int) { s.Spool.Put(b) }

func TestSpool(t *testing.T) {
	forEachCase(t, func(t *testing.T, s setting, rows func() []row) {
		s.run(t, func(b *job.Batch) {
			spool := exchange.NewSpool(b, site)
			for _, part := range []int{1, 100, 2} {
				input := slices.Clone(rows())
				input = input[:len(input)/part]
				for i := range input {
					input[i].key = ""
				}
				spool.Reset()
				checkCollection(t, keyless{spool}, input, numbered(input, -1))
			}
		})
	})
}

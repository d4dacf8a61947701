package exchange

import (
	"github.com/pig2go/pig2go/rt/exchange/internal/arena"
	"github.com/pig2go/pig2go/rt/exchange/internal/frame"
	"github.com/pig2go/pig2go/rt/exchange/internal/hashtable"
)

// grouper is one worker's memory for grouping a partition by hash.
type grouper struct {
	extents []extent
	buffer  []byte
	table   hashtable.Table
	// records has the partition in input order, and numbers the number of each one's key.
	records []Record
	numbers []uint32
	// ends has the end of each input's records, up to the last input that has any.
	ends []int
	set  groupSet
}

// load reads the extents and numbers their keys.
func (g *grouper) load() {
	g.buffer = load(g.extents, g.buffer)
	rows := int(measure(g.extents).rows)
	g.records, g.numbers, g.ends = resized(g.records, rows)[:0], resized(g.numbers, rows), g.ends[:0]
	// Partitions are alike, so the last one tells how many keys to expect.
	g.table.Reset(min(g.table.Len(), rows))
	numbered := 0
	for i := range g.extents {
		e := &g.extents[i]
		// Each header is found from the one before, so decoding would wait for one line after another.
		arena.PrefetchAll(e.data)
		for len(g.ends) <= e.position.input() {
			g.ends = append(g.ends, len(g.records))
		}
		g.records, _ = frame.Decode(g.records, e.data, rows)
		g.ends[e.position.input()] = len(g.records)
		if len(g.records)-numbered >= hashtable.BatchSize || len(g.records) == rows {
			g.table.Add(g.records[numbered:], g.numbers[numbered:])
			numbered = len(g.records)
		}
	}
}

// group sorts the loaded records by key number and input.
func (g *grouper) group(inputs int) *groupSet {
	if inputs > 1 {
		start := 0
		for input, end := range g.ends {
			for i := start; i < end; i++ {
				g.numbers[i] = g.numbers[i]*uint32(inputs) + uint32(input)
			}
			start = end
		}
	}
	zeros := resized(g.set.bounds, g.table.Len()*inputs+2)
	clear(zeros)
	g.set = groupSet{inputs: inputs, records: resized(g.set.records, len(g.records))}
	g.set.bounds = distribute(g.set.records, g.records, g.numbers, zeros)
	return &g.set
}

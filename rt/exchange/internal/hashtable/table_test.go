package hashtable

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"github.com/pig2go/pig2go/rt/exchange/internal/arena"
	"github.com/pig2go/pig2go/rt/exchange/internal/frame"
)

func recordsOf(keys [][]byte) []frame.Record {
	var block []byte
	for _, key := range keys {
		block = frame.Append(block, frame.Make(key, len(key)))
	}
	records, _ := frame.Decode(nil, block, math.MaxInt)
	return records
}

// checkTable adds the first half of the keys, and then looks for them all.
func checkTable(t *testing.T, table *Table, keys [][]byte) {
	t.Helper()
	records, half := recordsOf(keys), len(keys)/2
	numbers, model := make([]uint32, len(keys)), map[string]uint32{}
	table.Add(records[:half], numbers)
	for i, key := range keys[:half] {
		if _, known := model[string(key)]; !known {
			model[string(key)] = uint32(len(model))
		}
		if numbers[i] != model[string(key)] || !bytes.Equal(table.AppendKey(nil, int(numbers[i])), key) {
			t.Fatalf("added %q as %d, want %d", key, numbers[i], model[string(key)])
		}
	}
	table.Find(records, numbers)
	for i, key := range keys {
		want, known := model[string(key)]
		if !known {
			want = Missing
		}
		if numbers[i] != want {
			t.Fatalf("found %q as %d, want %d", key, numbers[i], want)
		}
	}
}

func FuzzTable(f *testing.F) {
	f.Add([]byte("a,b,,a,a\x00,b,c,"))
	var zeros []byte
	for size := range 120 {
		zeros = append(append(zeros, make([]byte, size%50)...), ',')
	}
	f.Add(zeros)
	f.Fuzz(func(t *testing.T, text []byte) {
		checkTable(t, new(Table), bytes.Split(text, []byte(",")))
	})
}

func TestLargeTable(t *testing.T) {
	keys := make([][]byte, 300_000)
	for i := range keys {
		keys[i] = fmt.Appendf(nil, "%0*d", i%40, i*7919%100_003)
	}
	table := Table{Pool: arena.NewPool(1)}
	defer table.Pool.Close()
	checkTable(t, &table, keys)
	table.Reset(10)
	checkTable(t, &table, keys[5000:6000])
	table.Free()
	checkTable(t, &table, keys[:10])
}

func TestHashesSpreadOverPartitions(t *testing.T) {
	for _, format := range []string{"%d", "%8d", "%20d", "%-20d", "%50d", "%-50d"} {
		keys := make([][]byte, BatchSize)
		var counts [256]int
		var hasher Hashes
		for batch := range 100 {
			for i := range keys {
				keys[i] = fmt.Appendf(nil, format, batch*BatchSize+i)
			}
			for _, hash := range hasher.Of(recordsOf(keys)) {
				counts[hash>>56]++
			}
		}
		for partition, count := range counts {
			if count < 50 || count > 150 {
				t.Fatalf("keys like %s put %d in partition %d, want about 100", format, count, partition)
			}
		}
	}
}

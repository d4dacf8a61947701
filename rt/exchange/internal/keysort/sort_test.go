package keysort

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pig2go/pig2go/rt/exchange/internal/frame"
)

// checkKeys holds Sort to a stable sort, and Ranges to its promises.
func checkKeys(t *testing.T, keys [][]byte) {
	t.Helper()
	var block []byte
	entries := make([]Entry, len(keys))
	for i, key := range keys {
		entries[i].Offset = uint32(len(block))
		block = frame.Append(block, frame.Make(key, len(key)))
	}
	s := Sorter{Blocks: [][]byte{block}}
	for i, e := range entries {
		entries[i].Word = Word(s.Record(e), 0)
	}
	want := slices.SortedStableFunc(slices.Values(entries), func(a, b Entry) int {
		return bytes.Compare(s.Record(a).Key(), s.Record(b).Key())
	})
	s.Sort(entries, 0)
	records := make([]frame.Record, len(entries))
	for i, e := range entries {
		if records[i] = s.Record(e); e.Offset != want[i].Offset {
			t.Fatalf("entry %d is %q, want %q", i, records[i].Key(), s.Record(want[i]).Key())
		}
	}
	for _, count := range []int{1, 2, 8, 37} {
		checkRanges(t, NewRanges(records[len(records)/3:len(records)/2], count), records)
	}
}

func checkRanges(t *testing.T, ranges *Ranges, records []frame.Record) {
	t.Helper()
	found := make([]uint16, len(records))
	ranges.Find(records, found)
	for i, r := range records {
		want := 0
		for want < len(ranges.splitters) && bytes.Compare(ranges.splitters[want], r.Key()) <= 0 {
			want++
		}
		if int(found[i]) != want {
			t.Fatalf("%q is in range %d, want %d", r.Key(), found[i], want)
		}
		if depth := ranges.Depth(want); depth > 0 && !bytes.HasPrefix(r.Key(), ranges.splitters[want][:depth]) {
			t.Fatalf("%q lacks the %d bytes of its range", r.Key(), depth)
		}
	}
}

func FuzzSort(f *testing.F) {
	f.Add([]byte("b,a,,a\x00,a,\xff\xff\xff\xff\xff\xff\xff\xff,1234567,12345678,1234567\x00"))
	f.Add(bytes.Repeat([]byte("a long shared prefix 2,a long shared prefix 1,a long shared prefix,"), 20))
	f.Fuzz(func(t *testing.T, text []byte) { checkKeys(t, bytes.Split(text, []byte(","))) })
}

func TestRandomKeys(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		alphabet, longest := []byte{0, 0xff, 1, 'a', 'b', 0x80}[:1+r.IntN(6)], 1+r.IntN(30)
		prefix := bytes.Repeat(alphabet[len(alphabet)-1:], r.IntN(40))
		keys := make([][]byte, r.IntN(1<<r.IntN(13)))
		for i := range keys {
			keys[i] = slices.Clone(prefix[:len(prefix)*min(r.IntN(50), 1)])
			for range r.IntN(longest) {
				keys[i] = append(keys[i], alphabet[r.IntN(len(alphabet))])
			}
		}
		checkKeys(t, keys)
	}
}

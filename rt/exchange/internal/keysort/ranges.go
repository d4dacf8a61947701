package keysort

import (
	"bytes"
	"math"
	"math/bits"
	"slices"

	"github.com/pig2go/pig2go/rt/exchange/internal/frame"
)

// Ranges divides all keys into consecutive ranges, at splitters. Equal keys share a range.
type Ranges struct {
	// splitters has the lowest key of each range but the first.
	splitters [][]byte
	// shared is the prefix of all the splitters, and words has their words after it, padded to a power of two.
	shared []byte
	words  []uint64
	// tiesEnd has, for each splitter, the first with a higher word.
	tiesEnd []int
	depths  []int
}

// NewRanges makes at most count ranges, of fewer than 65,536, that divide a sorted sample evenly.
// It borrows the sample's keys.
func NewRanges(sample []frame.Record, count int) *Ranges {
	var splitters []frame.Record
	for i := 1; i < count && len(sample) > 0; i++ {
		splitters = append(splitters, sample[i*len(sample)/count])
	}
	splitters = slices.CompactFunc(splitters, func(a, b frame.Record) bool { return bytes.Equal(a.Key(), b.Key()) })
	n := len(splitters)
	r := &Ranges{depths: make([]int, n+1), tiesEnd: make([]int, n)}
	if n > 0 {
		first := splitters[0].Key()
		r.shared = first[:SharedPrefix(first, splitters[n-1].Key())]
	}
	r.words = slices.Repeat([]uint64{math.MaxUint64}, 1<<bits.Len(uint(n)))
	for i, splitter := range splitters {
		r.splitters = append(r.splitters, splitter.Key())
		r.words[i] = Word(splitter, len(r.shared))
		if i > 0 {
			r.depths[i] = SharedPrefix(r.splitters[i-1], r.splitters[i])
		}
	}
	for i := n - 1; i >= 0; i-- {
		r.tiesEnd[i] = i + 1
		if r.words[i] == r.words[i+1] {
			r.tiesEnd[i] = r.tiesEnd[i+1]
		}
	}
	return r
}

// Len is the number of ranges.
func (r *Ranges) Len() int { return len(r.depths) }

// Depth is the length of a prefix that all the keys in a range share.
func (r *Ranges) Depth(index int) int { return r.depths[index] }

// Find sets found[i] to the range of the key of records[i].
func (r *Ranges) Find(records []frame.Record, found []uint16) {
	for batch := range slices.Chunk(records, batchSize) {
		r.findBatch(batch, found[:len(batch)])
		found = found[len(batch):]
	}
}

func (r *Ranges) findBatch(records []frame.Record, found []uint16) {
	var words [batchSize]uint64
	for i, record := range records {
		switch key := record.Key(); {
		case len(r.shared) == 0 || bytes.HasPrefix(key, r.shared):
			words[i] = Word(record, len(r.shared))
		case bytes.Compare(key, r.shared) > 0:
			words[i] = math.MaxUint64 - 1
		}
	}
	// The searches go level by level and without branches, so that they overlap.
	clear(found)
	for step := len(r.words) / 2; step > 0; step /= 2 {
		middles := r.words[step-1:]
		for i, low := range found {
			_, below := bits.Sub64(middles[low], words[uint8(i)], 0)
			found[i] = low + uint16(step)&-uint16(below)
		}
	}
	for i, low := range found {
		if r.words[low] == words[uint8(i)] {
			found[i] = r.findAmongTies(records[i].Key(), int(low))
		}
	}
}

func (r *Ranges) findAmongTies(key []byte, low int) uint16 {
	for high := r.tiesEnd[low]; low < high; {
		if middle := (low + high) / 2; bytes.Compare(r.splitters[middle], key) <= 0 {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return uint16(low)
}

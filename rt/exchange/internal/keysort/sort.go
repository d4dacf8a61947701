// Package keysort sorts records by the bytes of their keys without moving them. It sorts entries that hold seven
// bytes of a key each, and goes back to the records only for ties.
package keysort

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/pig2go/pig2go/rt/exchange/internal/arena"
	"github.com/pig2go/pig2go/rt/exchange/internal/frame"
)

const (
	wordBytes = 7
	// goesOn is the last byte of a word whose key has more bytes.
	goesOn = wordBytes + 1
	// fewEntries is the most that are sorted by insertion, and fewTies the most that are compared key by key.
	fewEntries = 16
	fewTies    = 4
	maxRadix   = 10
	batchSize  = 256
)

// Entry stands for a record while it is sorted.
type Entry struct {
	// Word is the record's Word at some depth.
	Word uint64
	// Block and Offset say where the record's header is.
	Block, Offset uint32
}

// Word gives seven bytes of a key from depth on, padded with zeros, and then how many there are (eight for more).
// Keys that agree before depth compare as their words do, unless those are equal and end in eight.
func Word(r frame.Record, depth int) uint64 {
	left := uint(min(r.KeySize()-depth, goesOn))
	return binary.BigEndian.Uint64(frame.Window(r, depth)[:])&^(math.MaxUint64>>(8*min(left, wordBytes)&63)) | uint64(left)
}

// Sorter sorts entries that point into Blocks. It keeps its working memory from one call to the next.
type Sorter struct {
	Blocks [][]byte
	spare  []Entry
}

// Record gives the record that an entry stands for.
func (s *Sorter) Record(e Entry) frame.Record {
	r, _ := frame.At(s.Blocks[e.Block], int(e.Offset))
	return r
}

// Prefetch loads the start of each entry's record.
func (s *Sorter) Prefetch(entries []Entry) {
	var addresses [batchSize]arena.Address
	for batch := range slices.Chunk(entries, batchSize) {
		for i, e := range batch {
			addresses[i] = arena.AddressOf(s.Blocks[e.Block], int(e.Offset))
		}
		arena.Prefetch(addresses[:len(batch)])
	}
}

// Sort sorts entries stably. Their keys agree before depth, and their words are from there. It changes the words.
func (s *Sorter) Sort(entries []Entry, depth int) {
	if len(entries) > fewEntries && len(entries) > len(s.spare) {
		s.spare = make([]Entry, len(entries)+len(entries)/8)
	}
	s.sortWords(entries)
	for start := 0; start < len(entries)-1; {
		word, end := entries[start].Word, start+1
		for end < len(entries) && entries[end].Word == word {
			end++
		}
		if end-start > 1 && uint8(word) == goesOn {
			s.sortTies(entries[start:end], depth+wordBytes)
		}
		start = end
	}
}

// sortTies sorts entries whose keys agree before depth.
func (s *Sorter) sortTies(entries []Entry, depth int) {
	if len(entries) <= fewTies {
		for i := 1; i < len(entries); i++ {
			key := s.Record(entries[i]).Key()[depth:]
			for j := i; j > 0 && bytes.Compare(key, s.Record(entries[j-1]).Key()[depth:]) < 0; j-- {
				entries[j], entries[j-1] = entries[j-1], entries[j]
			}
		}
		return
	}
	if differ := s.loadWords(entries, depth); !differ {
		if uint8(entries[0].Word) != goesOn {
			return
		}
		// One pass skips a shared stretch of any length.
		shared := s.Record(entries[0]).Key()[depth:]
		for _, e := range entries[1:] {
			shared = shared[:SharedPrefix(shared, s.Record(e).Key()[depth:])]
		}
		depth += len(shared)
		s.loadWords(entries, depth)
	}
	s.Sort(entries, depth)
}

func (s *Sorter) loadWords(entries []Entry, depth int) (differ bool) {
	for batch := range slices.Chunk(entries, batchSize) {
		if len(entries) > fewEntries {
			s.Prefetch(batch)
		}
		for i, e := range batch {
			batch[i].Word = Word(s.Record(e), depth)
		}
	}
	return varyingBits(entries) != 0
}

func varyingBits(entries []Entry) (varying uint64) {
	first := entries[0].Word
	for _, e := range entries {
		varying |= e.Word ^ first
	}
	return varying
}

// sortWords is a stable radix sort from the highest bit in which the words differ.
func (s *Sorter) sortWords(entries []Entry) {
	if len(entries) <= fewEntries {
		insertionSort(entries)
		return
	}
	s.radixSort(entries)
}

func (s *Sorter) radixSort(entries []Entry) {
	varying := varyingBits(entries)
	if varying == 0 {
		return
	}
	radix := min(bits.Len(uint(len(entries)))+1, maxRadix)
	shift := uint(max(bits.Len64(varying)-radix, 0)) & 63
	var table [1 << maxRadix]uint32
	ends := table[:1<<radix]
	mask := uint64(len(ends)-1) & (1<<maxRadix - 1)
	for _, e := range entries {
		table[e.Word>>shift&mask]++
	}
	var total, largest uint32
	for digit, count := range ends {
		ends[digit] = total
		total += count
		largest = max(largest, count)
	}
	spare := s.spare[:len(entries)]
	for _, e := range entries {
		at := &table[e.Word>>shift&mask]
		spare[*at] = e
		*at++
	}
	copy(entries, spare)
	if varying&(1<<shift-1) == 0 {
		return
	}
	if largest > fewEntries {
		start := uint32(0)
		for _, end := range ends {
			if end-start > fewEntries {
				s.radixSort(entries[start:end])
			}
			start = end
		}
	}
	// Every entry is now within a few places of its own.
	insertionSort(entries)
}

func insertionSort(entries []Entry) {
	for i := 1; i < len(entries); i++ {
		e, j := entries[i], i
		for ; j > 0 && e.Word < entries[j-1].Word; j-- {
			entries[j] = entries[j-1]
		}
		entries[j] = e
	}
}

// SharedPrefix is the number of leading bytes that are the same in a and b.
func SharedPrefix(a, b []byte) int {
	size, at := min(len(a), len(b)), 0
	for ; at+8 <= size; at += 8 {
		if differ := binary.LittleEndian.Uint64(a[at:]) ^ binary.LittleEndian.Uint64(b[at:]); differ != 0 {
			return at + bits.TrailingZeros64(differ)/8
		}
	}
	for at < size && a[at] == b[at] {
		at++
	}
	return at
}

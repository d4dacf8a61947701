package exchange

import (
	"iter"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/pig2go/pig2go/rt/exchange/internal/arena"
	"github.com/pig2go/pig2go/rt/exchange/internal/frame"
	"github.com/pig2go/pig2go/rt/exchange/internal/hashtable"
	"github.com/pig2go/pig2go/rt/job"
)

const (
	// A bundle is the records of one key, after an aligned word with their number and the bit matched.
	bundleHeader = 4
	matched      = 1 << 31
	joinTagShift = 24
	// A table of up to cachedJoinBytes stays in the nearest caches without prefetching.
	cachedJoinBytes = 768 << 10
	sparsePartSlots = 1023
)

// joinTable is one input of a join, which all workers probe. A probe touches a slot and then one bundle.
type joinTable struct {
	*memory
	// Each partition has a part, so that workers build them side by side.
	parts []joinPart
	slots []uint32
	data  []byte
	size  int64
}

type joinPart struct {
	// slots is open-addressed. A slot is zero, or the offset of a bundle's first record below a tag from its hash.
	slots []uint32
	data  []byte
	// offsets has ones in the bits of a slot that hold the offset.
	offsets uint32
}

// partSize gives the slots and bytes that are enough for a partition, even if all its keys differ.
func partSize(size amount) (slots, bytes int) {
	bytes = int(size.bytes) + int(size.rows)*(2*bundleHeader-1) + frame.Room
	// A small table spends memory on making collisions rare, as each costs a mispredicted branch.
	slots = max(2*int(size.rows), min(8*int(size.rows), sparsePartSlots))
	return 1 << bits.Len(uint(slots)), alignBundle(bytes)
}

func alignBundle(offset int) int { return (offset + bundleHeader - 1) &^ (bundleHeader - 1) }

func newJoinTable(m *memory, site job.Site, sizes []amount) *joinTable {
	var allSlots, allBytes int
	for _, size := range sizes {
		slots, bytes := partSize(size)
		allSlots, allBytes = allSlots+slots, allBytes+bytes
	}
	t := &joinTable{memory: m, parts: make([]joinPart, len(sizes)), size: int64(4*allSlots + allBytes)}
	t.slots = job.MustAt[[]uint32](site)(arena.Make[uint32](m.pool, allSlots))
	t.data = job.MustAt[[]byte](site)(arena.Make[byte](m.pool, allBytes))
	m.used.Add(t.size)
	freeSlots, freeData := t.slots, t.data
	for i, size := range sizes {
		slots, bytes := partSize(size)
		t.parts[i] = joinPart{freeSlots[:slots], freeData[:0:bytes], 1<<bits.Len(uint(bytes)) - 1}
		freeSlots, freeData = freeSlots[slots:], freeData[bytes:]
	}
	return t
}

func (t *joinTable) release() {
	arena.Drop(t.pool, t.slots)
	arena.Drop(t.pool, t.data)
	t.used.Add(-t.size)
}

// fill copies the groups of a partition into its part.
func (t *joinTable) fill(partition int, set *groupSet) {
	part := t.parts[partition]
	var hasher hashtable.Hashes
	var leaders [hashtable.BatchSize]Record
	for start, count := 0, set.len(); start < count; start += len(leaders) {
		n := min(count-start, len(leaders))
		for i := range n {
			leaders[i] = Group{set, start + i}.First()
		}
		for i, hash := range hasher.Of(leaders[:n]) {
			part.insert(hash, set.all(start+i))
		}
	}
	t.parts[partition] = part
}

func (p *joinPart) insert(hash uint64, records []Record) {
	offset := alignBundle(len(p.data)) + bundleHeader
	p.data = p.data[:offset]
	*p.header(offset) = uint32(len(records))
	for _, r := range records {
		p.data = frame.Put(p.data, r)
	}
	at := p.home(hash)
	for p.slots[at] != 0 {
		at = p.after(at)
	}
	p.slots[at] = p.tag(hash) | uint32(offset)
}

// header gives the word before the bundle at an offset.
func (p *joinPart) header(offset int) *uint32 {
	return (*uint32)(unsafe.Pointer(&p.data[offset-bundleHeader]))
}

func (p *joinPart) home(hash uint64) int { return int(hash) & (len(p.slots) - 1) }

func (p *joinPart) after(at int) int { return (at + 1) & (len(p.slots) - 1) }

func (p *joinPart) tag(hash uint64) uint32 { return uint32(hash>>joinTagShift) &^ p.offsets }

// candidate gives the first slot from at on that is empty or has the tag, and the offset in it.
func (p *joinPart) candidate(at int, tag uint32) (slot, offset int) {
	for p.slots[at] != 0 && p.slots[at]&^p.offsets != tag {
		at = p.after(at)
	}
	return at, int(p.slots[at] & p.offsets)
}

// find gives the offset of a key's bundle, or zero.
func (p *joinPart) find(hash uint64, key []byte) int {
	for at, offset := p.candidate(p.home(hash), p.tag(hash)); offset != 0; at, offset = p.candidate(p.after(at), p.tag(hash)) {
		if r, _ := frame.At(p.data, offset); string(r.Key()) == string(key) {
			return offset
		}
	}
	return 0
}

// unmatched gives the records of some partitions that no probe has marked.
func (t *joinTable) unmatched(from, to int) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for _, part := range t.parts[from:to] {
			for offset := bundleHeader; offset < len(part.data); offset = alignBundle(offset) + bundleHeader {
				header := *part.header(offset)
				for range header &^ matched {
					var r Record
					if r, offset = frame.At(part.data, offset); header&matched == 0 && !yield(r) {
						return
					}
				}
			}
		}
	}
}

// prober joins one worker's records with a table.
type prober struct {
	table *joinTable
	pairs *pairs
	// swap is set if the table holds the left input.
	swap, keepUnmatched, markMatched bool

	hasher    hashtable.Hashes
	offsets   [hashtable.BatchSize]int
	addresses [2 * hashtable.BatchSize]arena.Address
}

func (p *prober) probe(records []Record) {
	parts, hashes := p.table.parts, p.hasher.Of(records)
	p.findCandidates(hashes)
	for i, r := range records {
		part, offset := &parts[partitionOf(hashes[i], len(parts))], p.offsets[i]
		if offset != 0 {
			if leader, _ := frame.At(part.data, offset); !p.hasher.Matches(i, r, leader) {
				offset = part.find(hashes[i], r.Key())
			}
		}
		if offset == 0 {
			if p.keepUnmatched && !p.pairs.add(paired(r, Record{}, p.swap)) {
				return
			}
			continue
		}
		header := atomic.LoadUint32(part.header(offset))
		if p.markMatched && header&matched == 0 {
			atomic.StoreUint32(part.header(offset), header|matched)
		}
		for range header &^ matched {
			var match Record
			if match, offset = frame.At(part.data, offset); !p.pairs.add(paired(r, match, p.swap)) {
				return
			}
		}
	}
	p.pairs.flush()
}

// findCandidates sets offsets to the bundle that each hash most likely names, and prefetches it.
func (p *prober) findCandidates(hashes []uint64) {
	parts := p.table.parts
	if p.table.size <= cachedJoinBytes {
		for i, hash := range hashes {
			part := &parts[partitionOf(hash, len(parts))]
			_, p.offsets[i] = part.candidate(part.home(hash), part.tag(hash))
		}
		return
	}
	for i, hash := range hashes {
		part := &parts[partitionOf(hash, len(parts))]
		p.addresses[i] = arena.AddressOf(part.slots, part.home(hash))
	}
	arena.Prefetch(p.addresses[:len(hashes)])
	for i, hash := range hashes {
		part := &parts[partitionOf(hash, len(parts))]
		_, offset := part.candidate(part.home(hash), part.tag(hash))
		p.offsets[i] = offset
		start := arena.AddressOf(part.data, offset-bundleHeader)
		p.addresses[2*i], p.addresses[2*i+1] = start, start+arena.CacheLine
	}
	arena.Prefetch(p.addresses[:2*len(hashes)])
}

package exchange

import (
	"unsafe"

	"github.com/pig2go/pig2go/rt/exchange/internal/arena"
	"github.com/pig2go/pig2go/rt/exchange/internal/hashtable"
)

const (
	statesPerChunk = 256
	// cachedStateBytes is the size up to which states stay in the nearest caches without prefetching.
	cachedStateBytes = 1 << 20
)

// states is a list of states that never move.
type states[S any] struct {
	init func(*S)
	// Go would read the start of an array to check its pointer for nil, which costs a cache miss.
	chunks [][]S
	count  int
}

func (s *states[S]) at(number uint32) *S {
	return &s.chunks[number/statesPerChunk][number%statesPerChunk]
}

// find gives the states with the given numbers, in the memory of dst.
func (s *states[S]) find(dst []*S, numbers []uint32) []*S {
	dst, chunks := dst[:len(numbers)], s.chunks
	for i, number := range numbers {
		dst[i] = &chunks[number/statesPerChunk][number%statesPerChunk]
	}
	if s.count*stateBytes[S]() > cachedStateBytes {
		prefetchStates(dst)
	}
	return dst
}

// grow adds new states until there are count.
func (s *states[S]) grow(count int) {
	for len(s.chunks)*statesPerChunk < count {
		s.chunks = append(s.chunks, arena.Claim(make([]S, statesPerChunk)))
	}
	if s.init != nil {
		for number := s.count; number < count; number++ {
			s.init(s.at(uint32(number)))
		}
	}
	s.count = count
}

func (s *states[S]) reset() {
	for chunk := 0; s.count > 0; chunk++ {
		n := min(s.count, statesPerChunk)
		clear(s.chunks[chunk][:n])
		s.count -= n
	}
}

func prefetchStates[S any](states []*S) {
	var addresses [hashtable.BatchSize]arena.Address
	for i, state := range states {
		addresses[i] = arena.Address(unsafe.Pointer(state))
	}
	arena.PrefetchEnds(addresses[:len(states)], uintptr(stateBytes[S]()/2))
}

package arena

import (
	"bytes"
	"slices"
	"testing"
)

func TestBlocksDoNotOverlapAndAreReused(t *testing.T) {
	const size = regionSize/3 + CacheLine
	pool := NewPool(size)
	defer pool.Close()
	var blocks [][]byte
	for i := range byte(5) {
		block, err := pool.Block()
		if err != nil || len(block) != 0 || cap(block) != size {
			t.Fatalf("got a block of %d in %d, %v", len(block), cap(block), err)
		}
		blocks = append(blocks, append(block, bytes.Repeat([]byte{i}, size)...))
	}
	for i, block := range blocks {
		if bytes.Count(block, []byte{byte(i)}) != size {
			t.Errorf("block %d was overwritten", i)
		}
	}
	pool.Recycle([][]byte{blocks[2], make([]byte, 10)})
	if block, _ := pool.Block(); len(block) != 0 || &block[:1][0] != &blocks[2][0] {
		t.Error("the recycled block was not reused")
	}
}

func TestMakeAndDrop(t *testing.T) {
	pool := NewPool(1)
	defer pool.Close()
	for _, n := range []int{0, 1, hugePage / 16, hugePage + 1} {
		words, err := Make[uint64](pool, n)
		if err != nil || !slices.Equal(words, make([]uint64, n)) {
			t.Fatalf("%d words are not zero, or %v", n, err)
		}
		PrefetchAll(words)
		Prefetch([]Address{0, AddressOf(words, -1), AddressOf(words, 1<<30)})
		if Drop(pool, words[:0]); len(pool.mappings) != 0 {
			t.Errorf("%d words are still mapped", n)
		}
	}
}

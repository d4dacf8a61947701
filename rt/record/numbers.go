package record

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/record/internal/decimal"
)

// Numbers is the memory for one field of every row of a batch, read as numbers. Its zero value is ready for use.
type Numbers struct {
	values []float64
	// long is set once the field has had a text of more than eight bytes.
	long bool
}

// digitLimits bounds the digits of a long text that reads as a double and then converts exactly.
// A float has none, as it could be rounded twice.
var digitLimits = [...]float64{rt.KindInt: 1 << 31, rt.KindLong: 1 << 53, rt.KindFloat: 0, rt.KindDouble: 1 << 53}

// Read gives one field of each row of b, if that is a short plain number such as 12 or -3.75, and otherwise NaN,
// which leaves the field to rt's parsers. Converting a number to kind gives what they would.
// Reading a whole column in vectors takes a fraction of the time of parsing it row by row.
func (n *Numbers) Read(b *Fields, field int, kind rt.Kind) []float64 {
	padded := (b.rows + decimal.Lanes - 1) &^ (decimal.Lanes - 1)
	n.values = slices.Grow(n.values[:0], padded)[:padded]
	if !b.padded || len(decimal.Kernels) == 0 {
		for i := range n.values {
			n.values[i] = math.NaN()
		}
		return n.values[:b.rows]
	}
	if b.texts == nil {
		b.texts = new(decimal.Texts)
	}
	kernel, limit := decimal.Kernels[0], digitLimits[kind]
	for row := 0; row < b.rows; row += decimal.Batch {
		count, index := min(b.rows-row, decimal.Batch), row*b.stride+field
		values := n.values[row:min(row+decimal.Batch, padded)]
		b.gatherHeads(count, index)
		if n.long = n.long || kernel.Short(values, b.texts) && limit > 0; n.long {
			b.gatherTails(count, index)
			kernel.Long(values, b.texts, limit)
		}
	}
	return n.values[:b.rows]
}

// gatherHeads takes the first word and the length of the field at index, and of that field in the rows after it.
//
//go:noinline
func (b *Fields) gatherHeads(count, index int) {
	texts, text, before, end := b.texts, b.text, b.before, b.end
	at, step := 4*index, 4*b.stride
	for i := range texts.Heads[:count] {
		start := int(*(*int32)(unsafe.Add(before, at))) + 1
		texts.Heads[i] = wordAt(text, start)
		texts.Lengths[i] = uint64(int(*(*int32)(unsafe.Add(end, at))) - start)
		at += step
	}
}

// gatherTails is gatherHeads for the last word.
//
//go:noinline
func (b *Fields) gatherTails(count, index int) {
	texts, text, end := b.texts, b.text, b.end
	at, step := 4*index, 4*b.stride
	for i := range texts.Tails[:count] {
		texts.Tails[i] = wordAt(text, max(int(*(*int32)(unsafe.Add(end, at)))-8, 0))
		at += step
	}
}

func wordAt(text unsafe.Pointer, offset int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(text, offset))[:])
}

package record

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"

	"github.com/pig2go/pig2go/rt/record/internal/decimal"
)

// Numbers is the memory for one field of every row of a batch, read as numbers. Its zero value is ready for use.
type Numbers struct{ values []float64 }

// numbersAtOnce keeps the text of the numbers in the nearest cache between gathering and reading them.
const numbersAtOnce = 128

// Read gives one field of each row of b, if that is a short plain number such as 12 or -3.75, and otherwise NaN,
// which leaves the field to rt's parsers. Converting a number to an int, long or float gives what they would.
// Reading a whole column in vectors takes a fraction of the time of parsing it row by row.
func (n *Numbers) Read(b *Fields, field int) []float64 {
	padded := (b.rows + decimal.Lanes - 1) &^ (decimal.Lanes - 1)
	n.values = slices.Grow(n.values[:0], padded)[:padded]
	if !b.padded || !decimal.HasKernel {
		for i := range n.values {
			n.values[i] = math.NaN()
		}
		return n.values[:b.rows]
	}
	var words, lengths [numbersAtOnce]uint64
	for row := 0; row < b.rows; row += numbersAtOnce {
		b.gather(words[:min(b.rows-row, numbersAtOnce)], &lengths, row*b.stride+field)
		decimal.Read(n.values[row:min(row+numbersAtOnce, padded)], words[:], lengths[:])
	}
	return n.values[:b.rows]
}

// gather takes the first word and the length of the field at index, and of that field in the rows after it.
//
//go:noinline
func (b *Fields) gather(words []uint64, lengths *[numbersAtOnce]uint64, index int) {
	text, before, end := b.text, b.before, b.end
	at, step := 4*index, 4*b.stride
	for i := range words {
		start := int(*(*int32)(unsafe.Add(before, at))) + 1
		words[i] = binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(text, start))[:])
		lengths[uint(i)%numbersAtOnce] = uint64(int(*(*int32)(unsafe.Add(end, at))) - start)
		at += step
	}
}

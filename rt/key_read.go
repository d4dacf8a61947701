package rt

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// This file reads values back from their keys, so that a sorted row need not carry them twice.
// Each function takes whether Descend inverted the key, and also returns what follows it.

func flipOf(descending bool) uint64 {
	if descending {
		return math.MaxUint64
	}
	return 0
}

// ReadKeyLong reads what KeyLong wrote.
func ReadKeyLong(key []byte, descending bool) (Opt[int64], []byte) {
	flip := byte(flipOf(descending))
	first := int(key[0] ^ flip)
	var x int64
	var size int
	switch {
	case first == 0:
		return Opt[int64]{}, key[1:]
	case first < keyZero:
		x, size = -1, keyZero-first
	case first <= keyLastSmall:
		x = int64(first - keyZero)
	default:
		size = first - keyLastSmall
	}
	for _, b := range key[1 : 1+size] {
		x = x<<8 | int64(b^flip)
	}
	return Some(x), key[1+size:]
}

// ReadKeyInt reads what KeyInt wrote.
func ReadKeyInt(key []byte, descending bool) (Opt[int32], []byte) {
	x, rest := ReadKeyLong(key, descending)
	return Opt[int32]{int32(x.V), x.Ok}, rest
}

// ReadKeyDouble reads what KeyDouble wrote.
func ReadKeyDouble(key []byte, descending bool) (Opt[float64], []byte) {
	flip := flipOf(descending)
	if binary.BigEndian.Uint16(key) == uint16(flip) {
		return Opt[float64]{}, key[2:]
	}
	word := binary.BigEndian.Uint64(key) ^ flip
	return Some(math.Float64frombits(word ^ (uint64(int64(^word)>>63) | 1<<63))), key[8:]
}

// ReadKeyText reads what KeyText wrote, into sc.
func ReadKeyText(sc *Scratch, key []byte, descending bool) (Opt[string], []byte) {
	flip := flipOf(descending)
	if key[0] == byte(flip) {
		return Opt[string]{}, key[1:]
	}
	text := slices.Grow(sc.Open(), len(key))
	// While the text is ASCII, only the end of the key borrows when the shift is taken off.
	for len(key) >= 8 {
		word := (binary.LittleEndian.Uint64(key) ^ flip) - keyShift*eachByte
		if word&highBits != 0 {
			plain := bits.TrailingZeros64(word&highBits) >> 3
			text, key = appendWord(text, word, plain), key[plain:]
			break
		}
		text, key = appendWord(text, word, 8), key[8:]
	}
	for ; key[0]^byte(flip) != keyEnd; key = key[1:] {
		if b := key[0] ^ byte(flip); b == keyEscape {
			text, key = append(text, key[1]^byte(flip)), key[1:]
		} else {
			text = append(text, utf16Unrank[b-keyShift])
		}
	}
	return Some(sc.Close(text)), key[1:]
}

var utf16Unrank = func() (bytes [256]byte) {
	for c := range byte(keyEscape - keyShift) {
		bytes[utf16Rank(c)] = c
	}
	return bytes
}()

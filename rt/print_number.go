package rt

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
)

// Java prints numbers in this range without an exponent.
const (
	smallestPlain = 1e-3
	plainLimit    = 1e7
)

// AppendInt appends the text of an int. Like every Append and Key function,
// it may write to dst's spare capacity beyond what it returns.
func AppendInt(dst []byte, x int32) []byte { return AppendLong(dst, int64(x)) }

// AppendLong appends the text of a long.
func AppendLong(dst []byte, x int64) []byte {
	// The sign is written and then kept or not, since mixed signs would defeat a branch.
	negative := uint64(x) >> 63
	dst = append(dst, '-')[:len(dst)+int(negative)]
	n := uint64(x) ^ -negative + negative
	switch {
	case n < 1e8:
		return appendSignificant(dst, splitDigits(n))
	case n < 1e16:
		dst = appendSignificant(dst, splitDigits(n/1e8))
		return binary.LittleEndian.AppendUint64(dst, splitDigits(n%1e8)|zeroChars)
	}
	return strconv.AppendUint(dst, n, 10)
}

// AppendDouble appends the shortest text that identifies a double, in Java's form: 1.5, 100.0, 1.0E7.
func AppendDouble(dst []byte, x float64) []byte {
	size := math.Abs(x)
	if plain := size >= smallestPlain && size < plainLimit || size == 0; !plain {
		return appendScientific(dst, x, 64)
	}
	// No two decimals of up to 15 digits are the same double, so one that reads back as x is the shortest.
	scaled := int64(size*1e8 + 0.5)
	if float64(scaled)/1e8 != size {
		return strconv.AppendFloat(dst, x, 'f', -1, 64)
	}
	if math.Signbit(x) {
		dst = append(dst, '-')
	}
	dst = append(appendSignificant(dst, splitDigits(uint64(scaled)/1e8)), '.')
	fraction := splitDigits(uint64(scaled) % 1e8)
	return appendWord(dst, fraction|zeroChars, (bits.Len64(fraction|1)+7)>>3)
}

// AppendFloat appends the shortest text that identifies a float, in the form of AppendDouble.
func AppendFloat(dst []byte, x float32) []byte {
	switch wide, size := float64(x), math.Abs(float64(x)); {
	case size < plainLimit && wide == math.Trunc(wide):
		return AppendDouble(dst, wide)
	case size >= smallestPlain && size < plainLimit:
		return strconv.AppendFloat(dst, wide, 'f', -1, 32)
	default:
		return appendScientific(dst, wide, 32)
	}
}

func appendScientific(dst []byte, x float64, bitSize int) []byte {
	switch {
	case math.IsNaN(x):
		return append(dst, "NaN"...)
	case math.IsInf(x, 1):
		return append(dst, "Infinity"...)
	case math.IsInf(x, -1):
		return append(dst, "-Infinity"...)
	}
	var buffer [32]byte
	text := strconv.AppendFloat(buffer[:0], x, 'E', -1, bitSize)
	if bytes.IndexByte(text, '.') < 0 {
		// Java prints at least two digits, and the closest two: the smallest double is 4.9E-324.
		text = strconv.AppendFloat(buffer[:0], x, 'E', 1, bitSize)
	}
	sign := bytes.IndexByte(text, 'E') + 1
	dst = append(dst, text[:sign]...)
	if text[sign] == '-' {
		dst = append(dst, '-')
	}
	return append(dst, bytes.TrimPrefix(text[sign+1:], []byte("0"))...)
}

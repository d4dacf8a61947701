package rt

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"time"
)

// A key is bytes that sort as its value does, with null lowest. Values that Pig counts as equal have
// the same key. No key is a prefix of another of its type, so keys can be joined, and inverted for DESC.

// Descend inverts key[from:] in place, so that it sorts in the opposite order.
func Descend(key []byte, from int) {
	for key = key[from:]; len(key) >= 8; key = key[8:] {
		binary.LittleEndian.PutUint64(key, ^binary.LittleEndian.Uint64(key))
	}
	for i := range key {
		key[i] = ^key[i]
	}
}

// KeyBool appends the key of a boolean.
func KeyBool(dst []byte, x Opt[bool]) []byte { return EncodeBool(dst, x) }

// KeyInt appends the key of an int, which is that of the same long.
func KeyInt(dst []byte, x Opt[int32]) []byte { return KeyLong(dst, Opt[int64]{int64(x.V), x.Ok}) }

// The first byte of a long's key is 1 to 8 for a negative number of 8 to 1 bytes,
// then a small number itself, and then 248 to 255 for a positive number of 1 to 8 bytes.
const (
	keyZero      = 9
	keyLastSmall = 247
)

// KeyLong appends the key of a long: one byte from 0 to 238, and otherwise one more than the number needs.
func KeyLong(dst []byte, x Opt[int64]) []byte {
	switch {
	case !x.Ok:
		return append(dst, 0)
	case uint64(x.V) <= keyLastSmall-keyZero:
		return append(dst, byte(keyZero+x.V))
	}
	n := (bits.Len64(uint64(x.V^x.V>>63)|1) + 7) >> 3
	first := keyLastSmall + n
	if x.V < 0 {
		first = keyZero - n
	}
	return appendWord(append(dst, byte(first)), bits.ReverseBytes64(uint64(x.V)<<(uint(-8*n)&63)), n)
}

// KeyFloat appends the key of a float, in the way of KeyDouble.
func KeyFloat(dst []byte, x Opt[float32]) []byte {
	if !x.Ok {
		return append(dst, 0, 0)
	}
	word := math.Float32bits(CanonicalFloat(x.V))
	return binary.BigEndian.AppendUint32(dst, word^(uint32(int32(word)>>31)|1<<31))
}

// KeyDouble appends the key of a double in eight bytes. A null is two zeros, which not even -Infinity starts with.
func KeyDouble(dst []byte, x Opt[float64]) []byte {
	if !x.Ok {
		return append(dst, 0, 0)
	}
	return binary.BigEndian.AppendUint64(dst, uint64(OrderOf(x.V))^1<<63)
}

// In the key of a string each byte is raised by keyShift, which leaves 0 for null and 1 for the end.
// The three highest bytes, which UTF-8 never has, follow keyEscape instead.
const (
	keyEnd    = 1
	keyShift  = 2
	keyEscape = 0xFF
)

// KeyText appends the key of a chararray, which is one byte longer than the text.
func KeyText(dst []byte, x Opt[string]) []byte { return keyString(dst, x, true) }

// KeyBytes appends the key of a bytearray.
func KeyBytes(dst []byte, x Opt[Bytes]) []byte {
	return keyString(dst, Opt[string]{string(x.V), x.Ok}, false)
}

func keyString(dst []byte, x Opt[string], utf16 bool) []byte {
	if !x.Ok {
		return append(dst, 0)
	}
	s := x.V
	for ; len(s) >= 8 && wordAt(s, 0)&highBits == 0; s = s[8:] {
		dst = binary.LittleEndian.AppendUint64(dst, wordAt(s, 0)+keyShift*eachByte)
	}
	if len(s) < 8 && fitsWord(s) {
		if word := shortWord(s, 0) >> (uint(-8*len(s)) & 63); word&highBits == 0 {
			return append(appendWord(dst, word+keyShift*eachByte, len(s)), keyEnd)
		}
	}
	for i := range len(s) {
		switch c := s[i]; {
		case c >= keyEscape-keyShift:
			dst = append(dst, keyEscape, c)
		case utf16:
			dst = append(dst, utf16Rank(c)+keyShift)
		default:
			dst = append(dst, c+keyShift)
		}
	}
	return append(dst, keyEnd)
}

// KeyTime appends the key of a datetime, which is that of its instant.
func KeyTime(dst []byte, x Opt[time.Time]) []byte {
	return KeyLong(dst, Opt[int64]{x.V.UnixMilli(), x.Ok})
}

// KeyBigInt appends the key of a biginteger: its signed length, and its magnitude.
func KeyBigInt(dst []byte, x Opt[*big.Int]) []byte {
	if !x.Ok {
		return append(dst, 0)
	}
	dst = KeyLong(dst, Some(int64(x.V.Sign()*magnitudeLength(x.V))))
	start := len(dst)
	if dst = appendMagnitude(dst, x.V); x.V.Sign() < 0 {
		Descend(dst, start)
	}
	return dst
}

// KeyDecimal appends the key of a bigdecimal: its sign, its exponent, and its digits without trailing zeros.
func KeyDecimal(dst []byte, x Opt[Decimal]) []byte {
	if !x.Ok {
		return append(dst, 0)
	}
	sign := x.V.Sign()
	if dst = append(dst, byte(2+sign)); sign == 0 {
		return dst
	}
	var buffer [32]byte
	digits, start := x.V.appendDigits(buffer[:0]), len(dst)
	dst = KeyLong(dst, Some(int64(len(digits))-int64(x.V.scale)))
	if dst = append(append(dst, bytes.TrimRight(digits, "0")...), keyEnd); sign < 0 {
		Descend(dst, start)
	}
	return dst
}

// KeyValue appends the key of a dynamic value, which sorts as CompareValue does.
func KeyValue(dst []byte, v Value) []byte {
	dst = append(dst, byte(v.kind))
	switch v.kind {
	case KindBytes:
		return KeyBytes(dst, Some(v.Bytes()))
	case KindText:
		return KeyText(dst, Some(v.Text()))
	case KindBool, KindInt, KindLong:
		return KeyLong(dst, Some(v.Long()))
	case KindFloat, KindDouble:
		return KeyDouble(dst, Some(v.floating()))
	case KindTime:
		return KeyTime(dst, Some(v.Time()))
	case KindBigInt:
		return KeyBigInt(dst, Some(v.BigInt()))
	case KindDecimal:
		return KeyDecimal(dst, Some(v.Decimal()))
	case KindTuple:
		return KeyTuple(dst, v.Tuple())
	case KindBag:
		dst = keyLen(dst, len(v.Bag()))
		for _, member := range sortedMembers(v.Bag()) {
			dst = KeyTuple(dst, member)
		}
	case KindMap:
		dst = keyLen(dst, len(v.Map()))
		for _, entry := range v.Map() {
			dst = KeyValue(KeyText(dst, Some(entry.Key)), Unwrap(entry.Value))
		}
	case KindNull:
	}
	return dst
}

// KeyTuple appends the key of a dynamic tuple that is not null, such as a row with no schema.
func KeyTuple(dst []byte, t Tuple) []byte {
	dst = keyLen(dst, len(t))
	for _, field := range t {
		dst = KeyValue(dst, field)
	}
	return dst
}

func keyLen(dst []byte, n int) []byte { return KeyLong(dst, Some(int64(n))) }

package rt

import (
	"encoding/binary"
	"math"
	"math/big"
	"time"
)

// This file is the form in which rows cross an exchange. A null is always the one byte 0.
// The decoders trust their input, which only the encoders write. Decoded strings borrow it.

// longLength is the first byte of a length that does not fit one byte. Eight bytes follow.
const longLength = 0xFF

// EncodeLen appends a count, such as the size of a bag. It takes one byte up to 254.
func EncodeLen(dst []byte, n int) []byte {
	if n < longLength {
		return append(dst, byte(n))
	}
	return binary.LittleEndian.AppendUint64(append(dst, longLength), uint64(n))
}

// DecodeLen reads what EncodeLen wrote. Like every Decode function, it also returns what follows.
func DecodeLen(src []byte) (int, []byte) {
	if src[0] < longLength {
		return int(src[0]), src[1:]
	}
	return int(binary.LittleEndian.Uint64(src[1:])), src[9:]
}

// EncodeBool appends a boolean in one byte.
func EncodeBool(dst []byte, x Opt[bool]) []byte {
	if !x.Ok {
		return append(dst, 0)
	}
	return append(dst, 1+byte(BoolToInt(x.V)))
}

// DecodeBool reads what EncodeBool wrote.
func DecodeBool(src []byte) (Opt[bool], []byte) { return Opt[bool]{src[0] == 2, src[0] != 0}, src[1:] }

// EncodeInt appends an int in five bytes.
func EncodeInt(dst []byte, x Opt[int32]) []byte {
	if !x.Ok {
		return append(dst, 0)
	}
	return binary.LittleEndian.AppendUint32(append(dst, 1), uint32(x.V))
}

// DecodeInt reads what EncodeInt wrote.
func DecodeInt(src []byte) (Opt[int32], []byte) {
	if src[0] == 0 {
		return Opt[int32]{}, src[1:]
	}
	return Opt[int32]{int32(binary.LittleEndian.Uint32(src[1:5])), true}, src[5:]
}

// EncodeLong appends a long in nine bytes.
func EncodeLong(dst []byte, x Opt[int64]) []byte {
	if !x.Ok {
		return append(dst, 0)
	}
	return binary.LittleEndian.AppendUint64(append(dst, 1), uint64(x.V))
}

// DecodeLong reads what EncodeLong wrote.
func DecodeLong(src []byte) (Opt[int64], []byte) {
	if src[0] == 0 {
		return Opt[int64]{}, src[1:]
	}
	return Opt[int64]{int64(binary.LittleEndian.Uint64(src[1:9])), true}, src[9:]
}

// EncodeFloat appends a float's bits. Pass it through CanonicalFloat to make a hash key.
func EncodeFloat(dst []byte, x Opt[float32]) []byte {
	return EncodeInt(dst, Opt[int32]{int32(math.Float32bits(x.V)), x.Ok})
}

// DecodeFloat reads what EncodeFloat wrote.
func DecodeFloat(src []byte) (Opt[float32], []byte) {
	x, rest := DecodeInt(src)
	return Opt[float32]{math.Float32frombits(uint32(x.V)), x.Ok}, rest
}

// EncodeDouble appends a double's bits. Pass it through CanonicalDouble to make a hash key.
func EncodeDouble(dst []byte, x Opt[float64]) []byte {
	return EncodeLong(dst, Opt[int64]{int64(math.Float64bits(x.V)), x.Ok})
}

// DecodeDouble reads what EncodeDouble wrote.
func DecodeDouble(src []byte) (Opt[float64], []byte) {
	x, rest := DecodeLong(src)
	return Opt[float64]{math.Float64frombits(uint64(x.V)), x.Ok}, rest
}

// EncodeText appends a chararray: its length plus one, and its bytes.
func EncodeText(dst []byte, x Opt[string]) []byte {
	if !x.Ok {
		return append(dst, 0)
	}
	if fitsShort(dst, x.V) {
		encoded := appendShort(dst, 1, x.V)
		encoded[len(dst)] = byte(len(x.V) + 1)
		return encoded
	}
	return append(EncodeLen(dst, len(x.V)+1), x.V...)
}

// DecodeText reads what EncodeText wrote.
func DecodeText(src []byte) (x Opt[string], rest []byte) {
	n := int(src[0])
	switch n {
	case 0:
		return x, src[1:]
	case longLength:
		n, src = int(binary.LittleEndian.Uint64(src[1:])), src[8:]
	}
	return Opt[string]{Borrow(src[1:n]), true}, src[n:]
}

// EncodeBytes appends a bytearray as EncodeText does.
func EncodeBytes(dst []byte, x Opt[Bytes]) []byte {
	return EncodeText(dst, Opt[string]{string(x.V), x.Ok})
}

// DecodeBytes reads what EncodeBytes wrote.
func DecodeBytes(src []byte) (Opt[Bytes], []byte) {
	x, rest := DecodeText(src)
	return Opt[Bytes]{Bytes(x.V), x.Ok}, rest
}

// How an encoded datetime gives its zone.
const (
	zoneUTC = iota + 1
	zoneLocal
	zoneOther // an offset and a name follow
)

// EncodeTime appends a datetime with its zone, so that a named one still follows daylight saving afterwards.
func EncodeTime(dst []byte, x Opt[time.Time]) []byte {
	if !x.Ok {
		return append(dst, 0)
	}
	switch zone := x.V.Location(); zone {
	case time.UTC:
		return encodeInstant(dst, zoneUTC, x.V)
	case time.Local:
		return encodeInstant(dst, zoneLocal, x.V)
	default:
		_, offset := x.V.Zone()
		dst = EncodeInt(encodeInstant(dst, zoneOther, x.V), Some(int32(offset)))
		return EncodeText(dst, Some(zone.String()))
	}
}

func encodeInstant(dst []byte, zone byte, t time.Time) []byte {
	dst = binary.LittleEndian.AppendUint64(append(dst, zone), uint64(t.Unix()))
	return binary.LittleEndian.AppendUint32(dst, uint32(t.Nanosecond()))
}

// DecodeTime reads what EncodeTime wrote.
func DecodeTime(src []byte) (Opt[time.Time], []byte) {
	if src[0] == 0 {
		return Opt[time.Time]{}, src[1:]
	}
	t := time.Unix(int64(binary.LittleEndian.Uint64(src[1:])), int64(binary.LittleEndian.Uint32(src[9:])))
	switch rest := src[13:]; src[0] {
	case zoneUTC:
		return Some(t.UTC()), rest
	case zoneLocal:
		return Some(t), rest
	default:
		offset, rest := DecodeInt(rest)
		name, rest := DecodeText(rest)
		return Some(inZone(t, name.V, int(offset.V))), rest
	}
}

// EncodeBigInt appends a biginteger: whether it is negative, and its magnitude.
func EncodeBigInt(dst []byte, x Opt[*big.Int]) []byte {
	if !x.Ok {
		return append(dst, 0)
	}
	dst = EncodeBool(dst, Some(x.V.Sign() < 0))
	return appendMagnitude(EncodeLen(dst, magnitudeLength(x.V)), x.V)
}

func magnitudeLength(x *big.Int) int { return (x.BitLen() + 7) / 8 }

func appendMagnitude(dst []byte, x *big.Int) []byte {
	start := len(dst)
	dst = append(dst, make([]byte, magnitudeLength(x))...)
	x.FillBytes(dst[start:])
	return dst
}

// DecodeBigInt reads what EncodeBigInt wrote.
func DecodeBigInt(src []byte) (Opt[*big.Int], []byte) {
	negative, rest := DecodeBool(src)
	if !negative.Ok {
		return Opt[*big.Int]{}, rest
	}
	n, rest := DecodeLen(rest)
	x := new(big.Int).SetBytes(rest[:n])
	if negative.V {
		x.Neg(x)
	}
	return Some(x), rest[n:]
}

// EncodeDecimal appends a bigdecimal: its scale, and its digits as a long or else, after a null, as a biginteger.
func EncodeDecimal(dst []byte, x Opt[Decimal]) []byte {
	if dst = EncodeInt(dst, Maybe(x.V.scale, x.Ok)); !x.Ok {
		return dst
	}
	if dst = EncodeLong(dst, Maybe(x.V.small, x.V.large == nil)); x.V.large == nil {
		return dst
	}
	return EncodeBigInt(dst, Some(x.V.large))
}

// DecodeDecimal reads what EncodeDecimal wrote.
func DecodeDecimal(src []byte) (Opt[Decimal], []byte) {
	scale, rest := DecodeInt(src)
	if !scale.Ok {
		return Opt[Decimal]{}, rest
	}
	small, rest := DecodeLong(rest)
	if small.Ok {
		return Some(Decimal{small: small.V, scale: scale.V}), rest
	}
	large, rest := DecodeBigInt(rest)
	return Some(Decimal{large: large.V, scale: scale.V}), rest
}

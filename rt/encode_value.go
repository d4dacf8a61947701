package rt

import "encoding/binary"

// EncodeValue appends a dynamic value: its kind, and its contents.
func EncodeValue(dst []byte, v Value) []byte {
	dst = append(dst, byte(v.kind))
	switch v.kind {
	case KindText, KindBytes:
		return EncodeText(dst, Some(v.Text()))
	case KindBool, KindInt, KindLong, KindFloat, KindDouble:
		return binary.LittleEndian.AppendUint64(dst, v.word)
	case KindTime:
		return EncodeTime(dst, Some(v.Time()))
	case KindBigInt:
		return EncodeBigInt(dst, Some(v.BigInt()))
	case KindDecimal:
		return EncodeDecimal(dst, Some(v.Decimal()))
	case KindTuple:
		return EncodeTuple(dst, v.Tuple())
	case KindBag:
		dst = EncodeLen(dst, len(v.Bag()))
		for _, member := range v.Bag() {
			dst = EncodeTuple(dst, member)
		}
	case KindMap:
		dst = EncodeLen(dst, len(v.Map()))
		for _, entry := range v.Map() {
			dst = EncodeValue(EncodeText(dst, Some(entry.Key)), Unwrap(entry.Value))
		}
	case KindNull:
	}
	return dst
}

// EncodeTuple appends a dynamic tuple that is not null, such as a row with no schema.
func EncodeTuple(dst []byte, t Tuple) []byte {
	dst = EncodeLen(dst, len(t))
	for _, field := range t {
		dst = EncodeValue(dst, field)
	}
	return dst
}

// DecodeValue reads what EncodeValue wrote. Tuples, bags and maps are made in sc.
func DecodeValue(sc *Scratch, src []byte) (Value, []byte) {
	kind, src := Kind(src[0]), src[1:]
	switch kind {
	case KindText, KindBytes:
		x, rest := DecodeText(src)
		v := TextValue(x.V)
		v.kind = kind
		return v, rest
	case KindBool, KindInt, KindLong, KindFloat, KindDouble:
		return Value{kind: kind, word: binary.LittleEndian.Uint64(src)}, src[8:]
	case KindTime:
		x, rest := DecodeTime(src)
		return TimeValue(x.V), rest
	case KindBigInt:
		x, rest := DecodeBigInt(src)
		return BigIntValue(x.V), rest
	case KindDecimal:
		x, rest := DecodeDecimal(src)
		return DecimalValue(x.V), rest
	case KindTuple:
		x, rest := DecodeTuple(sc, src)
		return TupleValue(x), rest
	case KindBag:
		return decodeBag(sc, src)
	case KindMap:
		return decodeMap(sc, src)
	default:
		return Value{}, src
	}
}

// DecodeTuple reads what EncodeTuple wrote.
func DecodeTuple(sc *Scratch, src []byte) (Tuple, []byte) {
	n, src := DecodeLen(src)
	fields := sc.Values(n)
	for i := range fields {
		fields[i], src = DecodeValue(sc, src)
	}
	return fields, src
}

func decodeBag(sc *Scratch, src []byte) (Value, []byte) {
	n, src := DecodeLen(src)
	members := sc.Tuples(n)
	for i := range members {
		members[i], src = DecodeTuple(sc, src)
	}
	return BagValue(members), src
}

func decodeMap(sc *Scratch, src []byte) (Value, []byte) {
	n, src := DecodeLen(src)
	entries := sc.Entries(n)
	for i := range entries {
		key, rest := DecodeText(src)
		value, rest := DecodeValue(sc, rest)
		entries[i], src = NewEntry(key.V, value), rest
	}
	return MapValue(entries), src
}

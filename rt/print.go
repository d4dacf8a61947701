package rt

import (
	"math/big"
	"strconv"
	"time"
)

// AppendBool appends true or false.
func AppendBool(dst []byte, x bool) []byte { return strconv.AppendBool(dst, x) }

// AppendText appends a chararray, with no quoting.
func AppendText(dst []byte, x string) []byte {
	if fitsShort(dst, x) {
		return appendShort(dst, 0, x)
	}
	return append(dst, x...)
}

// AppendBytes appends a bytearray as it is.
func AppendBytes(dst []byte, x Bytes) []byte { return AppendText(dst, string(x)) }

// AppendValue appends the text of any value. A null has none.
func AppendValue(dst []byte, v Value) []byte {
	switch v.kind {
	case KindText, KindBytes:
		return append(dst, v.Text()...)
	case KindBool:
		return AppendBool(dst, v.Bool())
	case KindInt, KindLong:
		return AppendLong(dst, v.Long())
	case KindFloat:
		return AppendFloat(dst, v.Float())
	case KindDouble:
		return AppendDouble(dst, v.Double())
	case KindTime:
		return AppendTime(dst, v.Time())
	case KindBigInt:
		return AppendBigInt(dst, v.BigInt())
	case KindDecimal:
		return AppendDecimal(dst, v.Decimal())
	case KindTuple:
		return AppendTuple(dst, v.Tuple())
	case KindBag:
		return AppendBag(dst, v.Bag())
	case KindMap:
		return AppendMap(dst, v.Map())
	default:
		return dst
	}
}

// AppendTuple appends a tuple as (a,b).
func AppendTuple(dst []byte, t Tuple) []byte {
	dst = append(dst, '(')
	for i, field := range t {
		dst = AppendValue(appendComma(dst, i), field)
	}
	return append(dst, ')')
}

// AppendBag appends a bag as {(a),(b)}.
func AppendBag(dst []byte, b Bag) []byte {
	dst = append(dst, '{')
	for i, member := range b {
		dst = AppendTuple(appendComma(dst, i), member)
	}
	return append(dst, '}')
}

// AppendMap appends a map as [k#a,l#b].
func AppendMap(dst []byte, m Map[Value]) []byte {
	dst = append(dst, '[')
	for i, entry := range m {
		dst = append(append(appendComma(dst, i), entry.Key...), '#')
		dst = AppendValue(dst, Unwrap(entry.Value))
	}
	return append(dst, ']')
}

func appendComma(dst []byte, index int) []byte {
	if index > 0 {
		return append(dst, ',')
	}
	return dst
}

// String returns the text that DUMP prints for v.
func (v Value) String() string { return Borrow(AppendValue(nil, v)) }

// String returns the text that DUMP prints for t.
func (t Tuple) String() string { return Borrow(AppendTuple(nil, t)) }

// String returns the text that DUMP prints for b.
func (b Bag) String() string { return Borrow(AppendBag(nil, b)) }

// String returns the text that DUMP prints for d.
func (d Decimal) String() string { return Borrow(AppendDecimal(nil, d)) }

// FormatBool casts a boolean to a chararray.
func FormatBool(_ *Scratch, x bool) string { return strconv.FormatBool(x) }

// FormatInt casts an int to a chararray.
func FormatInt(sc *Scratch, x int32) string { return sc.Close(AppendInt(sc.Open(), x)) }

// FormatLong casts a long to a chararray.
func FormatLong(sc *Scratch, x int64) string { return sc.Close(AppendLong(sc.Open(), x)) }

// FormatFloat casts a float to a chararray.
func FormatFloat(sc *Scratch, x float32) string { return sc.Close(AppendFloat(sc.Open(), x)) }

// FormatDouble casts a double to a chararray.
func FormatDouble(sc *Scratch, x float64) string { return sc.Close(AppendDouble(sc.Open(), x)) }

// FormatTime casts a datetime to a chararray.
func FormatTime(sc *Scratch, x time.Time) string { return sc.Close(AppendTime(sc.Open(), x)) }

// FormatBigInt casts a biginteger to a chararray.
func FormatBigInt(sc *Scratch, x *big.Int) string { return sc.Close(AppendBigInt(sc.Open(), x)) }

// FormatDecimal casts a bigdecimal to a chararray.
func FormatDecimal(sc *Scratch, x Decimal) string { return sc.Close(AppendDecimal(sc.Open(), x)) }

// FormatValue returns the text of any value, which is not UTF-8 if a bytearray in it is not.
func FormatValue(sc *Scratch, v Value) string {
	if v.kind == KindText || v.kind == KindBytes {
		return v.Text()
	}
	return sc.Close(AppendValue(sc.Open(), v))
}

package rt

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strings"
	"time"
)

// CompareBool puts false before true. Like every Compare function, it returns -1, 0 or 1.
func CompareBool(a, b bool) int { return int(BoolToInt(a) - BoolToInt(b)) }

// CompareInt orders ints.
func CompareInt(a, b int32) int { return CompareLong(int64(a), int64(b)) }

// CompareLong orders longs.
func CompareLong(a, b int64) int { return int(BoolToInt(a > b) - BoolToInt(a < b)) }

// CompareFloat orders floats as CompareDouble does.
func CompareFloat(a, b float32) int { return CompareDouble(float64(a), float64(b)) }

// CompareDouble is Java's total order: -0.0 is below 0.0, and NaN equals itself and is above Infinity.
func CompareDouble(a, b float64) int { return CompareLong(OrderOf(a), OrderOf(b)) }

// OrderOf gives a number that compares as a double does in Java's total order.
func OrderOf(x float64) int64 {
	word := int64(math.Float64bits(CanonicalDouble(x)))
	return word ^ word>>63&math.MaxInt64
}

// Both is a && b with one branch in place of two. Real data makes each branch of a condition hard to predict.
func Both(a, b bool) bool { return BoolToInt(a)&BoolToInt(b) != 0 }

// Either is to a || b as Both is to a && b.
func Either(a, b bool) bool { return BoolToInt(a)|BoolToInt(b) != 0 }

// CanonicalDouble turns every NaN into the same one, so that equal doubles have equal bits.
func CanonicalDouble(x float64) float64 {
	if math.IsNaN(x) {
		return math.Float64frombits(0x7FF8 << 48)
	}
	return x
}

// CanonicalFloat turns every NaN into the same one, so that equal floats have equal bits.
func CanonicalFloat(x float32) float32 {
	if math.IsNaN(float64(x)) {
		return math.Float32frombits(0x7FC0 << 16)
	}
	return x
}

// CompareText orders chararrays by UTF-16 unit, as Java does.
func CompareText(a, b string) int {
	i, common := 0, min(len(a), len(b))
	for ; i+8 <= common; i += 8 {
		if differ := wordAt(a, i) ^ wordAt(b, i); differ != 0 {
			i += bits.TrailingZeros64(differ) >> 3
			break
		}
	}
	for ; i < common; i++ {
		if a[i] != b[i] {
			return CompareLong(int64(utf16Rank(a[i])), int64(utf16Rank(b[i])))
		}
	}
	return CompareLong(int64(len(a)), int64(len(b)))
}

// utf16Rank maps a byte of UTF-8 to one that sorts in UTF-16's order. The two differ only in that
// U+E000 to U+FFFF, which start with 0xEE or 0xEF, come after the surrogate pairs, which start with 0xF0 to 0xF4.
func utf16Rank(c byte) byte {
	switch {
	case c < 0xEE || c > 0xF4:
		return c
	case c < 0xF0:
		return c + 5
	}
	return c - 2
}

// CompareBytes orders bytearrays by unsigned byte.
func CompareBytes(a, b Bytes) int { return strings.Compare(string(a), string(b)) }

// CompareTime orders datetimes by instant, to the millisecond.
func CompareTime(a, b time.Time) int { return CompareLong(a.UnixMilli(), b.UnixMilli()) }

// CompareBigInt orders bigintegers.
func CompareBigInt(a, b *big.Int) int { return a.Cmp(b) }

// EqualValue reports whether two values have the same type and contents. Two nulls are equal, and 1 is not 1L.
func EqualValue(a, b Value) bool { return CompareValue(a, b) == 0 }

// CompareValue orders any two values: by Kind, so that null is lowest, and then by contents.
func CompareValue(a, b Value) int {
	if a.kind != b.kind {
		return cmp.Compare(a.kind, b.kind)
	}
	switch a.kind {
	case KindBool, KindInt, KindLong:
		return CompareLong(a.Long(), b.Long())
	case KindFloat, KindDouble:
		return CompareDouble(a.floating(), b.floating())
	case KindText:
		return CompareText(a.Text(), b.Text())
	case KindBytes:
		return CompareBytes(a.Bytes(), b.Bytes())
	case KindTime:
		return CompareTime(a.Time(), b.Time())
	case KindBigInt, KindDecimal:
		return CompareDecimal(a.exact(), b.exact())
	case KindTuple:
		return CompareTuple(a.Tuple(), b.Tuple())
	case KindBag:
		return CompareBag(a.Bag(), b.Bag())
	case KindMap:
		return CompareMap(a.Map(), b.Map())
	default:
		return 0
	}
}

// CompareTuple orders tuples by size, and then field by field.
func CompareTuple(a, b Tuple) int {
	if len(a) != len(b) {
		return cmp.Compare(len(a), len(b))
	}
	return slices.CompareFunc(a, b, CompareValue)
}

// CompareBag orders bags by size, and then by their sorted members.
func CompareBag(a, b Bag) int {
	if len(a) != len(b) {
		return cmp.Compare(len(a), len(b))
	}
	return slices.CompareFunc(sortedMembers(a), sortedMembers(b), CompareTuple)
}

func sortedMembers(b Bag) Bag {
	if !slices.IsSortedFunc(b, CompareTuple) {
		b = slices.Clone(b)
		slices.SortFunc(b, CompareTuple)
	}
	return b
}

// CompareMap orders maps by size, and then entry by entry.
func CompareMap(a, b Map[Value]) int {
	if len(a) != len(b) {
		return cmp.Compare(len(a), len(b))
	}
	return slices.CompareFunc(a, b, func(x, y Entry[Value]) int {
		if order := CompareText(x.Key, y.Key); order != 0 {
			return order
		}
		return CompareValue(Unwrap(x.Value), Unwrap(y.Value))
	})
}

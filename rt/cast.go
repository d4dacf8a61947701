package rt

import (
	"math"
	"math/big"
	"time"
)

// This file has each cast between scalars that is neither a Go conversion nor to or from text.

// BoolToInt casts a boolean to an int: 1 or 0.
func BoolToInt(x bool) int32 {
	if x {
		return 1
	}
	return 0
}

// BoolToLong casts a boolean to a long.
func BoolToLong(x bool) int64 { return int64(BoolToInt(x)) }

// BoolToFloat casts a boolean to a float.
func BoolToFloat(x bool) float32 { return float32(BoolToInt(x)) }

// BoolToDouble casts a boolean to a double.
func BoolToDouble(x bool) float64 { return float64(BoolToInt(x)) }

// BoolToBigInt casts a boolean to a biginteger.
func BoolToBigInt(x bool) *big.Int { return big.NewInt(BoolToLong(x)) }

// BoolToDecimal casts a boolean to a bigdecimal.
func BoolToDecimal(x bool) Decimal { return Decimal{small: BoolToLong(x)} }

// IntToBool casts an int to a boolean, which is false only for zero.
func IntToBool(x int32) bool { return x != 0 }

// IntToBigInt casts an int to a biginteger.
func IntToBigInt(x int32) *big.Int { return big.NewInt(int64(x)) }

// IntToDecimal casts an int to a bigdecimal.
func IntToDecimal(x int32) Decimal { return Decimal{small: int64(x)} }

// LongToBool casts a long to a boolean.
func LongToBool(x int64) bool { return x != 0 }

// LongToBigInt casts a long to a biginteger.
func LongToBigInt(x int64) *big.Int { return big.NewInt(x) }

// LongToDecimal casts a long to a bigdecimal.
func LongToDecimal(x int64) Decimal { return Decimal{small: x} }

// LongToTime casts a long to a datetime in the local zone, counting milliseconds from 1970.
func LongToTime(x int64) time.Time { return time.UnixMilli(x) }

// TimeToLong casts a datetime to a long: the milliseconds since 1970.
func TimeToLong(x time.Time) int64 { return x.UnixMilli() }

// FloatToBool casts a float to a boolean.
func FloatToBool(x float32) bool { return x != 0 }

// FloatToInt casts a float to an int.
func FloatToInt(x float32) int32 { return DoubleToInt(float64(x)) }

// FloatToLong casts a float to a long.
func FloatToLong(x float32) int64 { return DoubleToLong(float64(x)) }

// FloatToBigInt casts a float to a biginteger.
func FloatToBigInt(x float32) (*big.Int, bool) { return DoubleToBigInt(float64(x)) }

// FloatToDecimal casts a float to a bigdecimal, by way of a double.
func FloatToDecimal(x float32) (Decimal, bool) { return DoubleToDecimal(float64(x)) }

// DoubleToBool casts a double to a boolean. NaN is true.
func DoubleToBool(x float64) bool { return x != 0 }

// DoubleToInt casts a double to an int. It truncates and saturates, and NaN gives 0.
func DoubleToInt(x float64) int32 {
	return int32(min(max(DoubleToLong(x), math.MinInt32), math.MaxInt32))
}

// DoubleToLong casts a double to a long. It truncates and saturates, and NaN gives 0.
func DoubleToLong(x float64) int64 {
	switch {
	case x >= 1<<63:
		return math.MaxInt64
	case x > -(1 << 63):
		return int64(x)
	case x < 0:
		return math.MinInt64
	}
	return 0
}

// DoubleToBigInt casts a double to a biginteger. It truncates, and is not ok for NaN or an infinity.
func DoubleToBigInt(x float64) (*big.Int, bool) {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil, false
	}
	n, _ := big.NewFloat(x).Int(nil)
	return n, true
}

// DoubleToDecimal casts a double to a bigdecimal with the digits that it prints as. It is not ok for NaN or an infinity.
func DoubleToDecimal(x float64) (Decimal, bool) {
	var buffer [40]byte
	return ParseDecimal(Borrow(AppendDouble(buffer[:0], x)))
}

// BigIntToBool casts a biginteger to a boolean.
func BigIntToBool(x *big.Int) bool { return x.Sign() != 0 }

// BigIntToInt casts a biginteger to an int, keeping the low bits.
func BigIntToInt(x *big.Int) int32 { return int32(BigIntToLong(x)) }

// BigIntToLong casts a biginteger to a long, keeping the low bits.
func BigIntToLong(x *big.Int) int64 {
	if x.IsInt64() {
		return x.Int64()
	}
	return int64(new(big.Int).And(x, new(big.Int).SetUint64(math.MaxUint64)).Uint64())
}

// BigIntToFloat casts a biginteger to a float.
func BigIntToFloat(x *big.Int) float32 { return DecimalToFloat(BigIntToDecimal(x)) }

// BigIntToDouble casts a biginteger to a double.
func BigIntToDouble(x *big.Int) float64 { return DecimalToDouble(BigIntToDecimal(x)) }

// BigIntToDecimal casts a biginteger to a bigdecimal.
func BigIntToDecimal(x *big.Int) Decimal { return NewDecimal(x, 0) }

// DecimalToBool casts a bigdecimal to a boolean.
func DecimalToBool(x Decimal) bool { return x.Sign() != 0 }

// DecimalToInt casts a bigdecimal to an int, dropping the fraction and keeping the low bits.
func DecimalToInt(x Decimal) int32 { return int32(DecimalToLong(x)) }

// DecimalToLong casts a bigdecimal to a long, dropping the fraction and keeping the low bits.
func DecimalToLong(x Decimal) int64 {
	if x = x.Rescale(0, RoundDown); x.large != nil {
		return BigIntToLong(x.large)
	}
	return x.small
}

// DecimalToFloat casts a bigdecimal to a float.
func DecimalToFloat(x Decimal) float32 {
	var buffer [40]byte
	nearest, _ := ParseFloat(Borrow(AppendDecimal(buffer[:0], x)))
	return nearest
}

// DecimalToDouble casts a bigdecimal to a double.
func DecimalToDouble(x Decimal) float64 {
	if x.large == nil && magnitude(x.small) <= 1<<53 && uint32(x.scale) <= safeDigits {
		return float64(x.small) / exactPowers[x.scale]
	}
	var buffer [40]byte
	nearest, _ := ParseDouble(Borrow(AppendDecimal(buffer[:0], x)))
	return nearest
}

// DecimalToBigInt casts a bigdecimal to a biginteger, dropping the fraction.
func DecimalToBigInt(x Decimal) *big.Int { return x.Rescale(0, RoundDown).Unscaled() }

package piggybank

import (
	"math"

	"github.com/pig2go/pig2go/rt"
)

// Pow gives x to the power of y.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.POW
func Pow(x, y float64) float64 {
	// Unlike Go, Java has no answer for 1 to a power that is not finite.
	if math.Abs(x) == 1 && (math.IsInf(y, 0) || math.IsNaN(y)) {
		return math.NaN()
	}
	return math.Pow(x, y)
}

// Hypot gives the square root of x*x + y*y, without overflow.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.HYPOT
func Hypot(x, y float64) float64 {
	// math.Hypot scales first, and so misses whole results such as that of 20 and 21.
	if squares := math.FMA(x, x, y*y); squares > 1e-280 && squares < 1e280 {
		return math.Sqrt(squares)
	}
	return math.Hypot(x, y)
}

// Atan2 gives the angle of the point (x, y) in radians.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.ATAN2
func Atan2(y, x float64) float64 { return math.Atan2(y, x) }

// Remainder gives x less the multiple of y that is nearest to it.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.IEEEremainder
func Remainder(x, y float64) float64 { return math.Remainder(x, y) }

// Expm1 gives e to the power of x, less 1, accurately for a small x.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.EXPM1
func Expm1(x float64) float64 { return math.Expm1(x) }

// Log1p gives the natural logarithm of 1 + x, accurately for a small x.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.LOG1P
func Log1p(x float64) float64 { return math.Log1p(x) }

// Rint gives the whole number nearest to x as a double, with halves going to the even one.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.RINT
func Rint(x float64) float64 { return math.RoundToEven(x) }

// ToDegrees gives an angle of x radians in degrees.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.toDegrees
func ToDegrees(x float64) float64 { return x * (180 / math.Pi) }

// ToRadians gives an angle of x degrees in radians.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.toRadians
func ToRadians(x float64) float64 { return x * (math.Pi / 180) }

// DoubleSignum gives -1.0 or 1.0 by the sign of x. Zero and NaN stay as they are.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.SIGNUM org.apache.pig.piggybank.evaluation.math.DoubleSignum
func DoubleSignum(x float64) float64 {
	if x == 0 || math.IsNaN(x) {
		return x
	}
	return math.Copysign(1, x)
}

// FloatSignum gives the sign of a float as a float.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.SIGNUM org.apache.pig.piggybank.evaluation.math.FloatSignum
func FloatSignum(x float32) float32 { return float32(DoubleSignum(float64(x))) }

// DoubleMax gives the greater of two numbers, or the other if one is null. Untyped values are read as doubles.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.MAX org.apache.pig.piggybank.evaluation.math.DoubleMax
func DoubleMax(x, y rt.Opt[float64]) rt.Opt[float64] { return either(x, y, max(x.V, y.V)) }

// FloatMax gives the greater of two floats.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.MAX org.apache.pig.piggybank.evaluation.math.FloatMax
func FloatMax(x, y rt.Opt[float32]) rt.Opt[float32] { return either(x, y, max(x.V, y.V)) }

// LongMax gives the greater of two longs.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.MAX org.apache.pig.piggybank.evaluation.math.LongMax
func LongMax(x, y rt.Opt[int64]) rt.Opt[int64] { return either(x, y, max(x.V, y.V)) }

// IntMax gives the greater of two ints.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.MAX org.apache.pig.piggybank.evaluation.math.IntMax
func IntMax(x, y rt.Opt[int32]) rt.Opt[int32] { return either(x, y, max(x.V, y.V)) }

// DoubleMin gives the lesser of two numbers. Unlike MAX, it is null if either is. Untyped values are read as doubles.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.MIN org.apache.pig.piggybank.evaluation.math.DoubleMin
func DoubleMin(x, y float64) float64 { return min(x, y) }

// FloatMin gives the lesser of two floats.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.MIN org.apache.pig.piggybank.evaluation.math.FloatMin
func FloatMin(x, y float32) float32 { return min(x, y) }

// LongMin gives the lesser of two longs.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.MIN org.apache.pig.piggybank.evaluation.math.LongMin
func LongMin(x, y int64) int64 { return min(x, y) }

// IntMin gives the lesser of two ints.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.MIN org.apache.pig.piggybank.evaluation.math.IntMin
func IntMin(x, y int32) int32 { return min(x, y) }

// either returns both if neither x nor y is null, and otherwise the one that is not.
func either[T any](x, y rt.Opt[T], both T) rt.Opt[T] {
	switch {
	case !x.Ok:
		return y
	case !y.Ok:
		return x
	}
	return rt.Some(both)
}

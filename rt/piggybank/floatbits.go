package piggybank

import "math"

// DoubleCopySign gives the size of x with the sign of y.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.copySign org.apache.pig.piggybank.evaluation.math.DoubleCopySign
func DoubleCopySign(x, y float64) float64 { return math.Copysign(x, y) }

// FloatCopySign gives the size of one float with the sign of another.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.copySign org.apache.pig.piggybank.evaluation.math.FloatCopySign
func FloatCopySign(x, y float32) float32 { return float32(math.Copysign(float64(x), float64(y))) }

// DoubleGetExponent gives the power of two in the bits of a double: -1023 for zero, and 1024 for NaN.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.getExponent org.apache.pig.piggybank.evaluation.math.DoubleGetExponent
func DoubleGetExponent(x float64) int32 { return int32(math.Float64bits(x)>>52&0x7FF) - 1023 }

// FloatGetExponent gives the power of two in the bits of a float.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.getExponent org.apache.pig.piggybank.evaluation.math.FloatGetExponent
func FloatGetExponent(x float32) int32 { return int32(math.Float32bits(x)>>23&0xFF) - 127 }

// DoubleNextAfter gives the double next to x in the direction of y.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.nextAfter org.apache.pig.piggybank.evaluation.math.DoubleNextAfter
func DoubleNextAfter(x, y float64) float64 {
	if x == y {
		return y
	}
	return math.Nextafter(x, y)
}

// FloatNextAfter gives the float next to x in the direction of y.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.nextAfter org.apache.pig.piggybank.evaluation.math.FloatNextAfter
func FloatNextAfter(x float32, y float64) float32 {
	if float64(x) == y {
		return float32(y)
	}
	// As a float, y might round to x.
	return math.Nextafter32(x, float32((y-float64(x))*math.Inf(1)))
}

// DoubleNextUp gives the least double above x.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.NEXTUP org.apache.pig.piggybank.evaluation.math.DoubleNextup
func DoubleNextUp(x float64) float64 { return math.Nextafter(x, math.Inf(1)) }

// FloatNextUp gives the least float above x.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.NEXTUP org.apache.pig.piggybank.evaluation.math.FloatNextup
func FloatNextUp(x float32) float32 { return FloatNextAfter(x, math.Inf(1)) }

// DoubleUlp gives the value of the last bit of a double.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.ULP org.apache.pig.piggybank.evaluation.math.DoubleUlp
func DoubleUlp(x float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return math.Abs(x)
	}
	return math.Ldexp(1, int(max(DoubleGetExponent(x), -1022))-52)
}

// FloatUlp gives the value of the last bit of a float.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.ULP org.apache.pig.piggybank.evaluation.math.FloatUlp
func FloatUlp(x float32) float32 {
	const extraBits = 52 - 23
	return max(float32(DoubleUlp(float64(x))*(1<<extraBits)), math.SmallestNonzeroFloat32)
}

// Scalb gives x times two to the power of n.
//
//pig2go:name org.apache.pig.piggybank.evaluation.math.SCALB
func Scalb(x float64, n int32) float64 { return math.Ldexp(x, int(n)) }

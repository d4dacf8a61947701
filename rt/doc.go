// Package rt holds the values that generated programs and Go UDFs work with:
// Pig's types, their casts, their order, and their text and binary forms.
//
// A value whose type the compiler knows is a plain Go value inside an [Opt]:
//
//	boolean     bool       chararray   string (valid UTF-8)
//	int         int32      bytearray   Bytes
//	long        int64      datetime    time.Time
//	float       float32    biginteger  *big.Int (never changed once made)
//	double      float64    bigdecimal  Decimal
//
// Where a script has no schema, a [Value] carries its type with it.
//
// Functions are named after the words Bool, Int, Long, Float, Double, Text,
// Bytes, Time, BigInt and Decimal, so that the compiler can compose their names.
// For each such X, ParseX reads a bytearray, AppendX prints, CompareX orders,
// EncodeX and DecodeX store exactly, and KeyX gives bytes that sort as Pig does.
//
// Strings, tuples, bags and maps are usually borrowed: they point into buffers
// that are reused after the current batch of rows. Clone whatever must last longer.
package rt

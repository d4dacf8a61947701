package lines

import (
	"io"
	"unicode/utf8"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/record"
)

// A Decoder makes a row of a line of valid UTF-8 that has number lines before it. A nil row skips the line.
type Decoder func(line string, number int64) (rt.Tuple, error)

// ReadValues passes on the row that decode makes of each line.
func ReadValues(source io.Reader, buffers *record.Buffers, each func(*record.Values) bool, decode Decoder) error {
	buffers.Values.Reset()
	r := NewReader(source, buffers, "")
	for r.Next('\n', '\n') {
		for start, end := range r.Lines() {
			line := rt.Borrow(r.Text[start:end])
			if !r.ASCII && !CheckText(buffers, line, r.Line) {
				line = rt.ParseText(&buffers.Scratch, line)
			}
			row, err := decode(line, r.Line)
			if err != nil {
				return &record.LineError{Line: r.Line, Err: err}
			}
			if row != nil && !buffers.AddRow(row, r.Line, each) {
				return nil
			}
		}
		if !buffers.Flush(each) {
			return nil
		}
	}
	return r.Err()
}

// CheckText reports whether text is UTF-8, and counts it as unreadable if not. It has number lines before it.
func CheckText(buffers *record.Buffers, text string, number int64) bool {
	if utf8.ValidString(text) {
		return true
	}
	buffers.Report(record.Unreadable{Type: record.UTF8, Text: text, Line: number})
	return false
}

// Scalar reads text as a value of a kind other than chararray, datetime, tuple, bag and map, as PigStorage does.
func Scalar(kind rt.Kind, text string) (rt.Value, bool) {
	switch kind {
	case rt.KindBool:
		x, ok := rt.ParseBool(text)
		return rt.BoolValue(x), ok
	case rt.KindInt:
		x, ok := rt.ParseInt(text)
		return rt.IntValue(x), ok
	case rt.KindLong:
		x, ok := rt.ParseLong(text)
		return rt.LongValue(x), ok
	case rt.KindFloat:
		x, ok := rt.ParseFloat(text)
		return rt.FloatValue(x), ok
	case rt.KindDouble:
		x, ok := rt.ParseDouble(text)
		return rt.DoubleValue(x), ok
	case rt.KindBigInt:
		x, ok := rt.ParseBigInt(text)
		return rt.BigIntValue(x), ok
	case rt.KindDecimal:
		x, ok := rt.ParseDecimal(text)
		return rt.DecimalValue(x), ok
	default:
		return rt.BytesValue(rt.Bytes(text)), true
	}
}

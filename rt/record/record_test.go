package record

import (
	"slices"
	"testing"

	"github.com/pig2go/pig2go/rt"
)

func TestFields(t *testing.T) {
	layout := Layout{
		Text: []byte("\nab,\nc\n"), Before: []int32{0, 3, 4, NullBefore}, End: []int32{3, 4, 6, NullEnd},
		Rows: 2, Stride: 2, FirstLine: 7,
	}
	for _, layout.EmptyIsText = range []bool{false, true} {
		var b Fields
		b.Set(layout)
		if got := []string{b.At(0), b.At(1), b.At(2), b.At(3)}; !slices.Equal(got, []string{"ab", "", "c", ""}) {
			t.Errorf("got %q", got)
		}
		if b.Present(1) != layout.EmptyIsText || b.Present(3) || b.Line(1) != 8 {
			t.Errorf("with EmptyIsText %v: present %v and %v, line %d", layout.EmptyIsText, b.Present(1), b.Present(3), b.Line(1))
		}
	}
}

func TestRowsLeaveInBatches(t *testing.T) {
	buffers := Buffers{BatchRows: 2}
	var sizes []int
	each := func(b *Values) bool {
		sizes = append(sizes, b.Rows())
		return true
	}
	for line := range int64(5) {
		buffers.AddRow(rt.Tuple{}, line, each)
	}
	buffers.Flush(each)
	buffers.Flush(each)
	if !slices.Equal(sizes, []int{2, 2, 1}) {
		t.Errorf("got batches of %v", sizes)
	}
}

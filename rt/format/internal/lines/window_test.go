package lines

import (
	"errors"
	"strings"
	"testing"

	"github.com/pig2go/pig2go/rt/record"
)

func TestWindowGrowsGeometrically(t *testing.T) {
	text := strings.Repeat("x", 1<<16)
	w := NewWindow(strings.NewReader(text), &record.Buffers{ReadSize: 1})
	slides := 0
	for ; !w.Last; slides++ {
		if err := w.Slide(0); err != nil {
			t.Fatal(err)
		}
	}
	if string(w.Bytes) != text || slides > 20 || cap(w.Bytes)-len(w.Bytes) <= Padding {
		t.Errorf("got %d bytes with capacity %d in %d slides", len(w.Bytes), cap(w.Bytes), slides)
	}
}

func TestWindowRefusesAnOverlongRecord(t *testing.T) {
	w := NewWindow(strings.NewReader("x"), &record.Buffers{})
	w.Bytes = make([]byte, record.MaxSize+2)
	if err := w.Slide(0); !errors.Is(err, ErrTooLong) {
		t.Errorf("got %v", err)
	}
}

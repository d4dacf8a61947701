package lines

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/pig2go/pig2go/rt/record"
)

// ErrTooLong refuses a record that is longer than record.MaxSize.
var ErrTooLong = fmt.Errorf("a record is longer than %d MiB, which is the limit", record.MaxSize>>20)

// Padding is the number of bytes past the end of a window, or of a block, that are within its capacity.
const Padding = 64

// Window is the part of a source that is in memory.
type Window struct {
	// Bytes is what has been read and not yet dropped.
	Bytes []byte
	// Last is set once the source has nothing more.
	Last bool

	source  io.Reader
	buffers *record.Buffers
	start   int // the offset of Bytes in buffers.Text
}

// NewWindow gives an empty window on source, kept in the buffers.
func NewWindow(source io.Reader, buffers *record.Buffers) *Window {
	buffers.Text = buffers.Text[:0]
	return &Window{source: source, buffers: buffers}
}

// Slide drops the first bytes of the window, and reads a block's worth more.
// If more than that is left it reads as much again, so that a long record takes linear time.
func (w *Window) Slide(drop int) error {
	held := len(w.Bytes) - drop
	room := record.MaxSize + len("\r\n") - held
	if room <= 0 {
		return ErrTooLong
	}
	size := min(max(w.buffers.BlockSize(), held), room)
	text := w.buffers.Text[:w.start]
	text = append(text, w.Bytes[drop:]...)
	// The last line may need a line end.
	text = slices.Grow(text, size+len("\n")+Padding)
	var err error
	for full := len(text) + size; len(text) < full && err == nil; {
		var n int
		n, err = w.source.Read(text[len(text):full])
		text = text[:len(text)+n]
	}
	w.buffers.Text, w.Bytes = text, text[w.start:]
	if w.Last = errors.Is(err, io.EOF); w.Last {
		return nil
	}
	return err
}

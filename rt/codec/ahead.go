package codec

import (
	"errors"
	"io"
)

const (
	aheadBlocks    = 4
	aheadBlockSize = 256 << 10
)

// block is what one turn of reading ahead gave.
type block struct {
	data []byte
	err  error
}

type aheadReader struct {
	filled  chan block
	free    chan []byte
	stop    chan struct{}
	current block
	offset  int
}

// Ahead reads r on a goroutine of its own, so that unpacking overlaps with the caller's work.
// Close waits for that goroutine, and does not close r.
func Ahead(r io.Reader) io.ReadCloser {
	a := &aheadReader{filled: make(chan block, aheadBlocks), free: make(chan []byte, aheadBlocks), stop: make(chan struct{})}
	for range aheadBlocks {
		a.free <- make([]byte, aheadBlockSize)
	}
	go a.fill(r)
	return a
}

func (a *aheadReader) fill(r io.Reader) {
	defer close(a.filled)
	for {
		select {
		case <-a.stop:
			return
		case buffer := <-a.free:
			n, err := io.ReadFull(r, buffer)
			if errors.Is(err, io.ErrUnexpectedEOF) {
				err = io.EOF
			}
			a.filled <- block{buffer[:n], err}
			if err != nil {
				return
			}
		}
	}
}

func (a *aheadReader) Read(p []byte) (int, error) {
	for a.offset == len(a.current.data) {
		if a.current.err != nil {
			return 0, a.current.err
		}
		if a.current.data != nil {
			a.free <- a.current.data
		}
		a.current, a.offset = <-a.filled, 0
	}
	n := copy(p, a.current.data[a.offset:])
	a.offset += n
	return n, nil
}

func (a *aheadReader) Close() error {
	close(a.stop)
	for open := true; open; {
		_, open = <-a.filled
	}
	return nil
}

package remote

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"
	"sync"
)

const (
	// blockSize is the least that is asked for, and kept, so that the probes at the start of a split share a request.
	blockSize = 64 << 10
	// A range that was read to its end is followed by one that is growth times as long, up to maxRange.
	// So a scan makes few requests, and a reader that stops early wastes little.
	growth   = 8
	maxRange = 64 << 20
	// maxStreams is how many places in a file, such as the columns of a row group, can be read in turn with no new request.
	maxStreams = 8
)

// ErrChanged is the error of a file that was replaced during a run.
var ErrChanged = errors.New("the file changed while it was being read")

// OpenRange asks for length bytes of a file, from offset on.
type OpenRange func(offset, length int64) (io.ReadCloser, error)

// File is an fs.File that is read by ranges. A range that breaks off is taken up where it stopped.
// ReadAt may be called from several goroutines.
type File struct {
	*io.SectionReader
	ranges *ranges
}

// NewFile reads nothing yet.
func NewFile(ctx context.Context, info fs.FileInfo, retry Retry, open OpenRange) *File {
	r := &ranges{ctx: ctx, info: info, retry: retry, open: open}
	return &File{io.NewSectionReader(r, 0, info.Size()), r}
}

// Stat implements fs.File.
func (f *File) Stat() (fs.FileInfo, error) { return f.ranges.info, nil }

// Close implements fs.File.
func (f *File) Close() error {
	f.ranges.mutex.Lock()
	defer f.ranges.mutex.Unlock()
	for _, s := range f.ranges.idle {
		s.close()
	}
	f.ranges.idle = nil
	return nil
}

// ranges is only asked for bytes within the file's size.
type ranges struct {
	ctx   context.Context
	info  fs.FileInfo
	retry Retry
	open  OpenRange

	mutex sync.Mutex
	idle  []*stream
	// block is the bytes at blockStart. They are never written over, so they are read outside the mutex.
	block      []byte
	blockStart int64
}

// stream is a run of reads that follow each other.
type stream struct {
	body io.ReadCloser
	// offset is the next byte, and end and length belong to the latest range.
	offset, end, length int64
}

func (s *stream) close() {
	if s.body != nil {
		_ = s.body.Close()
		s.body = nil
	}
}

func (r *ranges) ReadAt(p []byte, offset int64) (int, error) {
	n := r.fromBlock(p, offset)
	p, offset = p[n:], offset+int64(n)
	switch {
	case len(p) == 0:
		return n, nil
	case len(p) >= blockSize:
		more, err := r.fetch(p, offset)
		return n + more, err
	}
	block := make([]byte, min(blockSize, r.info.Size()-offset))
	if _, err := r.fetch(block, offset); err != nil {
		return n, err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.block, r.blockStart = block, offset
	return n + copy(p, block), nil
}

func (r *ranges) fromBlock(p []byte, offset int64) int {
	r.mutex.Lock()
	block, skip := r.block, offset-r.blockStart
	r.mutex.Unlock()
	if skip < 0 || skip >= int64(len(block)) {
		return 0
	}
	return copy(p, block[skip:])
}

// fetch fills p.
func (r *ranges) fetch(p []byte, offset int64) (n int, err error) {
	s := r.take(offset)
	for n < len(p) && err == nil {
		err = r.retry.Do(r.ctx, func() error {
			more, err := r.readSome(s, p[n:])
			n += more
			return err
		})
	}
	r.keep(s)
	return n, err
}

// readSome fails only if it read nothing, so the attempts start anew whenever there is progress.
func (r *ranges) readSome(s *stream, p []byte) (int, error) {
	if s.body == nil {
		length := min(max(int64(len(p)), min(s.length*growth, maxRange)), r.info.Size()-s.offset)
		body, err := r.open(s.offset, length)
		if err != nil {
			return 0, err
		}
		s.body, s.end, s.length = body, s.offset+length, length
	}
	n, err := io.ReadFull(s.body, p[:min(int64(len(p)), s.end-s.offset)])
	if s.offset += int64(n); err != nil || s.offset == s.end {
		s.close()
	}
	switch {
	case n > 0:
		return n, nil
	case errors.Is(err, io.EOF):
		// This must not pass for the end of the file.
		return 0, io.ErrUnexpectedEOF
	}
	return 0, err
}

// take gives the stream that stands at offset, or a new one.
func (r *ranges) take(offset int64) *stream {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for i, s := range r.idle {
		if s.offset == offset {
			r.idle = slices.Delete(r.idle, i, i+1)
			return s
		}
	}
	return &stream{offset: offset}
}

func (r *ranges) keep(s *stream) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.idle = append(r.idle, s); len(r.idle) > maxStreams {
		r.idle[0].close()
		r.idle = slices.Delete(r.idle, 0, 1)
	}
}

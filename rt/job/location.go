package job

import (
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"os"
	"slices"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/record"
)

// This file serves loaders and storers that take the location itself, such as those of a database.
// A location may hold a password, so it stays out of messages, and the report shows the format's name in its place.

// LoadRows adds a LOAD whose rows one call of load passes to yield, until that returns false.
func (b *Batch) LoadRows(site Site, format string, load func(yield func(rt.Tuple) bool) error, request record.Request) *Load[*record.Values] {
	l := &Load[*record.Values]{convert: valuesOfRows}
	l.init(b, site, nil, request)
	l.path = format
	if l.given = b.job.options.Inputs[site.Name].Rows; l.given == nil {
		l.given = func(yield func(rt.Tuple) bool) {
			if err := load(yield); err != nil {
				Fail(site, err)
			}
		}
	}
	b.loads = append(b.loads, &l.input)
	return l
}

// StoreRows adds a STORE whose rows go through Part.Write, and then in order to one call of store. That call comes once
// all the batch's stages have succeeded, so that store never takes the rows of a failed run for all of them.
func (b *Batch) StoreRows(site Site, format string, store func(iter.Seq[rt.Tuple]) error) *Output {
	o := b.newOutput(site)
	b.outputs = append(b.outputs, o)
	if o.divert() {
		return o
	}
	held := &heldRows{job: b.job, site: site, store: store}
	b.held = append(b.held, held)
	o.path, o.appendRow, o.to = format, encodeRow, &sequence{job: b.job, out: writerFunc(held.write)}
	return o
}

// heldRows keeps the rows of a STORE in a temporary file, as chunks of whole encoded rows, each after its length.
type heldRows struct {
	job   *Job
	site  Site
	store func(iter.Seq[rt.Tuple]) error
	file  *os.File
	size  int64
}

func (h *heldRows) write(chunk []byte) (err error) {
	if h.file == nil {
		if h.file, err = h.job.TempFile(); err != nil {
			return err
		}
		h.job.Own(h.file)
	}
	n, err := h.file.Write(append(binary.LittleEndian.AppendUint64(nil, uint64(len(chunk))), chunk...))
	h.size += int64(n)
	return h.job.tempFault(err)
}

func (h *heldRows) deliver() {
	if err := h.store(h.rows); err != nil {
		Fail(h.site, err)
	}
}

// rows gives each row, borrowed until the next. If the run ends first it panics, so that the storer commits nothing.
func (h *heldRows) rows(yield func(rt.Tuple) bool) {
	var (
		scratch rt.Scratch
		chunk   []byte
	)
	for in := io.NewSectionReader(h.file, 0, h.size); ; scratch.Reset() {
		var err error
		if chunk, err = readChunk(in, chunk); err != nil && !errors.Is(err, io.EOF) {
			h.job.cancel(&Error{Site: h.site, Err: h.job.tempFault(err)})
		}
		if h.job.check(); err != nil {
			return
		}
		for rest := chunk; len(rest) > 0; {
			var row rt.Value
			if row, rest = rt.DecodeValue(&scratch, rest); !yield(row.Tuple()) {
				return
			}
		}
	}
}

// readChunk reads the next chunk into buffer. After the last it gives io.EOF.
func readChunk(in io.Reader, buffer []byte) ([]byte, error) {
	var header [8]byte
	if _, err := io.ReadFull(in, header[:]); err != nil {
		return nil, err
	}
	size := int(binary.LittleEndian.Uint64(header[:]))
	buffer = slices.Grow(buffer[:0], size)[:size]
	_, err := io.ReadFull(in, buffer)
	return buffer, err
}

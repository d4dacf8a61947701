// Package udf turns a user's Go code, as generated code wraps it, into loaders and storers.
package udf

import (
	"bufio"
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/format/internal/lines"
	"github.com/pig2go/pig2go/rt/record"
)

// LineLoader makes a row of each line, as StructLoader does. Workers call it at the same time.
// It may keep the line and put the row in the Scratch. A nil row skips the line, and an error stops the run.
type LineLoader func(sc *rt.Scratch, line string) (rt.Tuple, error)

// Splittable is true, as a row is a line.
func (LineLoader) Splittable() bool { return true }

// ReadValues gives the rows of a split.
func (l LineLoader) ReadValues(split record.Split, _ *record.Request, buffers *record.Buffers, each func(*record.Values) bool) error {
	return lines.ReadValues(split, buffers, each, func(line string, _ int64) (rt.Tuple, error) {
		return l(&buffers.Scratch, strings.Clone(line))
	})
}

// Loader gives the rows of one whole file. Workers call it at the same time. It may reuse a row's memory for the next.
type Loader func(io.Reader) iter.Seq2[rt.Tuple, error]

// Splittable is false, as only the function knows where a row ends.
func (Loader) Splittable() bool { return false }

// Binary lets the function see the file's own bytes.
func (Loader) Binary() {}

// ReadValues gives the rows of a file.
func (l Loader) ReadValues(split record.Split, _ *record.Request, buffers *record.Buffers, each func(*record.Values) bool) error {
	buffers.Values.Reset()
	source := &watchedReader{source: split}
	var count int64
	for row, err := range l(source) {
		if err != nil {
			return err
		}
		if !buffers.AddRow(row.Clone(), count, each) {
			return nil
		}
		count++
	}
	if source.err == nil {
		buffers.Flush(each)
	}
	return source.err
}

// watchedReader keeps the first failure, so that a function that ignores it cannot pass off half a file as all of it.
type watchedReader struct {
	source io.Reader
	err    error
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.source.Read(p)
	if w.err == nil && !errors.Is(err, io.EOF) {
		w.err = err
	}
	return n, err
}

// Storer writes the rows of one part file, each borrowed until the next. Workers call it at the same time.
type Storer func(io.Writer, iter.Seq[rt.Tuple]) error

// NewWriter opens a task's part file.
func (s Storer) NewWriter(parts record.Parts, _ rt.Schema) (record.Writer, error) {
	file, err := parts.Part()
	if err != nil {
		return nil, err
	}
	w := &writer{file: file, buffered: bufio.NewWriterSize(file, lines.WriteSize)}
	// The function runs as a coroutine, which pauses whenever it wants a row.
	w.resume, w.stop = iter.Pull(func(pause func(struct{}) bool) {
		w.err = s(w.buffered, func(yield func(rt.Tuple) bool) {
			for pause(struct{}{}) {
				if !yield(w.row) {
					return
				}
			}
		})
	})
	return w, nil
}

type writer struct {
	file     io.WriteCloser
	buffered *bufio.Writer
	resume   func() (struct{}, bool)
	stop     func()
	started  bool
	row      rt.Tuple
	err      error
}

// start runs the function until it wants its first row.
func (w *writer) start() {
	if !w.started {
		w.started = true
		w.resume()
	}
}

func (w *writer) Write(row rt.Tuple) error {
	w.start()
	w.row = row
	w.resume()
	return w.err
}

func (w *writer) Close() (err error) {
	defer func() { err = errors.Join(err, w.file.Close()) }()
	w.start()
	if w.stop(); w.err != nil {
		return w.err
	}
	return w.buffered.Flush()
}

// Package parquet has ParquetLoader and ParquetStorer.
//
// It takes the metadata and the encodings from parquet-go, and moves whole pages of a column to and from rows itself.
// That library's top package is left out: it works a row at a time, and would link net/http and protobuf into
// the compiler and into each program.
package parquet

import (
	"errors"
	"sync/atomic"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/format/internal/container"
	"github.com/pig2go/pig2go/rt/format/internal/option"
	"github.com/pig2go/pig2go/rt/record"
)

// Loader is ParquetLoader.
type Loader struct {
	// row is the schema of what is loaded: the one requested, or else the one that holds those of all files.
	row        rt.Schema
	requested  bool
	byPosition bool
	// last spares each piece of a large file the reading of its footer.
	last atomic.Pointer[footer]
}

// NewLoader takes the schema of the columns that are wanted, and 'true' to match them by position and not by name.
func NewLoader(args ...string) (*Loader, error) {
	args, err := option.Arguments("ParquetLoader", args, 0, "", "false")
	if err != nil {
		return nil, err
	}
	byPosition, err := option.Word("ParquetLoader", args[1], "true", "false")
	if err != nil {
		return nil, err
	}
	row, err := option.Schema("ParquetLoader", args[0])
	return &Loader{row: row, requested: !row.Open, byPosition: byPosition == "true" && !row.Open}, err
}

// Inspect merges the schemas of all files, unless one is requested.
func (l *Loader) Inspect(files []record.File) (rt.Schema, error) {
	if l.requested {
		return l.row, nil
	}
	if len(files) == 0 {
		return l.row, record.ErrNoFiles
	}
	l.row = rt.Schema{Kind: rt.KindTuple}
	for _, file := range files {
		err := file(func(content record.RandomAccess) error {
			f, err := readFooter(content)
			if err == nil {
				l.row, err = container.Merge(l.row, f.schema())
			}
			return err
		})
		if err != nil {
			return l.row, err
		}
	}
	return l.row, nil
}

// Splittable is false, as a file is cut at its row groups and not at line ends.
func (*Loader) Splittable() bool { return false }

// ReadValues reads the used columns of the row groups that start in a piece and may hold a row that is wanted.
func (l *Loader) ReadValues(split record.Split, request *record.Request, buffers *record.Buffers, each func(*record.Values) bool) error {
	piece, err := container.PieceOf(split)
	if err != nil {
		return err
	}
	f := l.last.Load()
	if f == nil || f.url != split.URL() {
		if f, err = readFooter(piece); err != nil {
			return err
		}
		f.url = split.URL()
		l.last.Store(f)
	}
	r := &reader{footer: f, piece: piece, request: request, requested: l.requested, batchSize: buffers.BatchSize()}
	r.Scratch = &buffers.Scratch
	defer r.release()
	sources, err := l.sources(f.root)
	if err == nil {
		err = container.Try(func() { r.bind(sources, record.AsDeclared(l.row, request.Schema)) })
	}
	for err == nil {
		buffers.Scratch.Reset()
		if err = container.Try(r.fill); err != nil || r.batch.Rows() == 0 || !each(&r.batch) {
			break
		}
	}
	return err
}

// sources gives the file's field for each of the row's, or nil where it has none.
func (l *Loader) sources(root *field) ([]*field, error) {
	sources := make([]*field, len(l.row.Fields))
	if l.byPosition {
		copy(sources, root.parts)
		return sources, nil
	}
	found := false
	for i, wanted := range l.row.Fields {
		sources[i] = root.part(wanted.Name, l.requested)
		found = found || sources[i] != nil
	}
	if !found {
		return nil, errors.New("it has none of the columns that are asked for; its schema is " + root.schema().String())
	}
	return sources, nil
}

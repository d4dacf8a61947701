package parquet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/format/internal/container"
	"github.com/pig2go/pig2go/rt/record"
)

const (
	magic = "PAR1"
	// tailSize is that of the footer's length and the magic after it.
	tailSize = 8
	// schemaKey is where Pig's storer keeps the schema of the rows.
	schemaKey = "pig.schema"
)

var protocol = new(thrift.CompactProtocol)

// footer is the metadata at the end of a file.
type footer struct {
	format.FileMetaData
	root       *field
	url        string
	nullCounts func() (nullCounts, error)
}

func readFooter(file record.RandomAccess) (*footer, error) {
	f := &footer{}
	return f, container.Try(func() {
		encoded := footerBytes(file)
		container.Decoded(0, thrift.Unmarshal(protocol, encoded, &f.FileMetaData))
		f.nullCounts = sync.OnceValues(func() (counts nullCounts, err error) {
			err = thrift.Unmarshal(protocol, encoded, &counts)
			return counts, err
		})
		var columns int
		f.root, columns = fieldsOf(f.Schema)
		var rows int64
		for i := range f.RowGroups {
			if rows += f.RowGroups[i].NumRows; len(f.RowGroups[i].Columns) != columns || f.RowGroups[i].NumRows < 0 {
				container.Fail(container.Damaged("a row group does not match the schema"))
			}
		}
		if rows != f.NumRows {
			container.Fail(container.Damaged("its row groups have %d rows, and not %d", rows, f.NumRows))
		}
	})
}

func footerBytes(file record.RandomAccess) []byte {
	s, size := container.NewStream(file), file.Size()
	s.Restrict(size-tailSize, size)
	tail := s.Take(tailSize)
	length := int64(binary.LittleEndian.Uint32(tail))
	switch string(tail[4:]) {
	case magic:
	case "PARE":
		container.Fail(errors.New("pig2go does not read encrypted Parquet files; write a plain copy"))
	default:
		if s.Restrict(0, size); string(s.Take(int64(len(magic)))) == magic {
			container.Fail(fmt.Errorf("%w, as it has no Parquet footer", container.ErrCutShort))
		}
		container.Fail(errors.New("it is not a Parquet file"))
	}
	s.Restrict(size-tailSize-length, size-tailSize)
	return bytes.Clone(s.Take(length))
}

// schema is that of the file's rows, with the types that only the schema noted by a ParquetStorer tells.
func (f *footer) schema() rt.Schema {
	own := f.root.schema()
	for _, entry := range f.KeyValueMetadata {
		if entry.Key != schemaKey {
			continue
		}
		if noted, err := rt.ParseSchema(entry.Value); err == nil {
			return record.AsDeclared(own, noted)
		}
	}
	return own
}

// chunkStart is the offset of a column chunk's first page.
func chunkStart(chunk *format.ColumnMetaData) int64 {
	if dictionary := chunk.DictionaryPageOffset; dictionary > 0 && (dictionary < chunk.DataPageOffset || chunk.DataPageOffset == 0) {
		return dictionary
	}
	return chunk.DataPageOffset
}

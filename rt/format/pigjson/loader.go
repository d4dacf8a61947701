// Package pigjson has JsonLoader and JsonStorage, whose files hold one JSON object on each line.
package pigjson

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/format/internal/lines"
	"github.com/pig2go/pig2go/rt/format/internal/option"
	"github.com/pig2go/pig2go/rt/format/pigschema"
	"github.com/pig2go/pig2go/rt/record"
)

// Loader is JsonLoader. A malformed line is a row with nulls from the fault on.
type Loader struct {
	schema rt.Schema
}

// NewLoader takes the schema. Without one it uses the schema stored with the data.
func NewLoader(args ...string) (*Loader, error) {
	if _, err := option.Arguments("JsonLoader", args, 0, ""); err != nil {
		return nil, err
	}
	if len(args) == 0 {
		return &Loader{rt.Schema{Kind: rt.KindTuple, Open: true}}, nil
	}
	schema, err := option.Schema("JsonLoader", args[0])
	if err != nil {
		return nil, err
	}
	return &Loader{schema}, nil
}

// Schema is the schema given as an argument.
func (l *Loader) Schema() (rt.Schema, bool) { return l.schema, !l.schema.Open }

// StoredSchema gives the schema in .pig_schema, which a loader without an argument needs.
func (l *Loader) StoredSchema(read func(name string) ([]byte, error)) (rt.Schema, bool, error) {
	if !l.schema.Open {
		return rt.Schema{}, false, nil
	}
	schema, found, err := pigschema.Read(read)
	if !found && err == nil {
		err = fmt.Errorf("%w; give JsonLoader the schema, as in JsonLoader('name:chararray, age:int')", pigschema.ErrMissing)
	}
	return schema, found, err
}

// Splittable is true, as a row is a line.
func (*Loader) Splittable() bool { return true }

// ReadValues gives rows of the loader's schema, or else of the request's.
func (l *Loader) ReadValues(split record.Split, request *record.Request, buffers *record.Buffers, each func(*record.Values) bool) error {
	schema := l.schema
	if schema.Open {
		schema = request.Schema
	}
	root := newNode(schema, true)
	for i := range root.fields {
		root.fields[i] = newNode(schema.Fields[i], request.Uses(i))
	}
	return readLines(split, request, buffers, each, func(p *parser) (rt.Tuple, bool) { return p.row(&root) })
}

// readLines passes on the row that parse makes of each line, unless that is nil.
func readLines(split record.Split, request *record.Request, buffers *record.Buffers, each func(*record.Values) bool, parse func(*parser) (rt.Tuple, bool)) error {
	buffers.Values.Reset()
	r := lines.NewReader(split, buffers, "")
	p := &parser{request: request, scratch: &buffers.Scratch}
	for r.Next('"', '\\') {
		p.begin(r)
		isUTF8 := r.ASCII || utf8.Valid(r.Text[r.Start:])
		for p.mark < len(p.marks) {
			start := p.at
			row, ok := parse(p)
			end := p.skipLine()
			if !ok && end > start {
				buffers.Report(p.fault.describe(r.Text[:end], start, r.Line))
				p.fault = fault{}
			}
			if !isUTF8 {
				lines.CheckText(buffers, rt.Borrow(r.Text[start:end]), r.Line)
			}
			if (ok || row != nil) && !buffers.AddRow(row, r.Line, each) {
				return nil
			}
			r.Line++
		}
		if !buffers.Flush(each) {
			return nil
		}
	}
	return r.Err()
}

// fault is a field whose value could not be read, and the offset of that value.
type fault struct {
	key  string
	kind rt.Kind
	at   int
}

// describe blames the field if its value is JSON of another type, and otherwise the line, which is text[start:].
func (f fault) describe(text []byte, start int, line int64) record.Unreadable {
	var value json.RawMessage
	if f.key != "" && json.NewDecoder(bytes.NewReader(text[f.at:])).Decode(&value) == nil {
		return record.Unreadable{Field: f.key, Type: "a JSON " + f.kind.String(), Text: rt.Borrow(value), Line: line}
	}
	return record.Unreadable{Type: record.JSONLine, Text: rt.Borrow(text[start:]), Line: line}
}

package job

import (
	"bytes"
	"iter"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/record"
)

// This file passes rows from and to the Go program that calls Execute.

type rowSeq = iter.Seq[rt.Tuple]

func valuesOfRows(rows rowSeq, _ *record.Request, buffers *record.Buffers, each func(*record.Values) bool) {
	var number int64
	for row := range rows {
		// The caller may reuse a row before the batch is full.
		if !buffers.AddRow(row.Clone(), number, each) {
			return
		}
		number++
	}
	buffers.Flush(each)
}

// fieldsOfRows gives each value as its text. No delimiter is involved, so a value may hold any.
func fieldsOfRows(rows rowSeq, request *record.Request, buffers *record.Buffers, each func(*record.Fields) bool) {
	var layout record.Layout
	valuesOfRows(rows, request, buffers, func(batch *record.Values) bool {
		layout = record.Layout{
			Text: append(layout.Text[:0], 0), Before: layout.Before[:0], End: layout.End[:0],
			Rows: batch.Rows(), Stride: request.Width(), EmptyIsText: true,
		}
		for r := range layout.Rows {
			for field := range layout.Stride {
				addField(&layout, batch.Row(r).At(field))
			}
		}
		layout.Text = append(layout.Text, 0)
		buffers.Fields.Set(layout)
		return each(&buffers.Fields)
	})
}

func addField(layout *record.Layout, value rt.Value) {
	before, end := record.NullBefore, record.NullEnd
	if !value.IsNull() {
		before = len(layout.Text) - 1
		layout.Text = rt.AppendValue(layout.Text, value)
		end = len(layout.Text)
	}
	layout.Before, layout.End = append(layout.Before, int32(before)), append(layout.End, int32(end))
}

func encodeRow(dst []byte, row rt.Tuple) []byte { return rt.EncodeValue(dst, rt.TupleValue(row)) }

// divert makes an output hand its rows to the function that Options.Outputs has for it, if there is one.
// On the way they are encoded, so that they can wait for their turn as bytes.
func (o *Output) divert() bool {
	take := o.batch.job.options.Outputs[o.site.Name]
	if take == nil {
		return false
	}
	o.diverted, o.storer, o.path = true, nil, ""
	o.appendRow = encodeRow
	o.to = &sequence{job: o.batch.job, out: writerFunc(func(encoded []byte) error {
		// The rows borrow from this copy, and so are the caller's to keep.
		for encoded = bytes.Clone(encoded); len(encoded) > 0; {
			var row rt.Value
			row, encoded = rt.DecodeValue(nil, encoded)
			if err := take(row.Tuple()); err != nil {
				return err
			}
		}
		return nil
	})}
	return true
}

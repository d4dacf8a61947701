package record

import "github.com/pig2go/pig2go/rt"

// Values is a batch of dynamic rows, borrowed until the next batch.
// A row may be shorter or longer than the declared schema, and its values may be of other types.
type Values struct {
	rows  []rt.Tuple
	lines []int64
	// first is the line of the first row, in a batch that has no lines.
	first int64
}

// Rows is the number of rows.
func (b *Values) Rows() int { return len(b.rows) }

// Row gives one row.
func (b *Values) Row(r int) rt.Tuple { return b.rows[r] }

// Line is the number of the split's lines that come before a row. A format without lines counts rows.
func (b *Values) Line(row int) int64 {
	if b.lines == nil {
		return b.first + int64(row)
	}
	return b.lines[row]
}

// Set makes b a batch of consecutive rows that have first rows before them.
func (b *Values) Set(rows []rt.Tuple, first int64) { *b = Values{rows: rows, first: first} }

// Add appends a row that has line lines before it.
func (b *Values) Add(row rt.Tuple, line int64) {
	b.rows = append(b.rows, row)
	b.lines = append(b.lines, line)
}

// Reset empties the batch.
func (b *Values) Reset() { b.rows, b.lines = b.rows[:0], b.lines[:0] }

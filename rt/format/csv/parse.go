package csv

import (
	"bytes"

	"github.com/pig2go/pig2go/rt/format/internal/lines"
	"github.com/pig2go/pig2go/rt/record"
)

func (d dialect) loader() lines.Loader {
	return lines.Loader{EmptyIsText: true, Parse: d.parse}
}

// parser walks the marks of a block: its delimiters, quotes and line ends.
type parser struct {
	dialect
	rows    *lines.Rows
	request *record.Request
	// untidy lists the fields of the row whose content is not a plain slice of the text.
	// They are rewritten only once the row is complete, since an incomplete row is read again.
	untidy []int
	// breaks counts the line breaks inside the row's fields.
	breaks int64
	grid   gridMemory
}

func (d dialect) parse(split record.Split, request *record.Request, rows *lines.Rows) error {
	p := parser{dialect: d, rows: rows, request: request}
	p.skipHeader = d.skipHeader && split.First()
	probe := lines.NewProbe(excelName, d.delimiter, split, request, 0)
	rows.Open(split, "")
	for rows.Next(d.delimiter[0], '"') {
		if err := probe.Check(rows.Reader); err != nil {
			return err
		}
		if !p.gridBlock() {
			p.block()
		}
	}
	return probe.Finish(rows.Reader)
}

func (p *parser) block() {
	rows := p.rows
	for i := 1; i < len(rows.Marks); {
		p.untidy, p.breaks = p.untidy[:0], 0
		end, complete := p.row(i)
		if !complete {
			rows.DropRow()
			rows.Unread(int(rows.Marks[i-1]) + 1)
			return
		}
		if p.skipHeader {
			p.skipHeader = false
			rows.DropRow()
		} else {
			for _, field := range p.untidy {
				rows.Rewrite(field, unquote)
			}
			rows.EndRow()
		}
		rows.Line += 1 + p.breaks
		i = rows.EndOfBreak(end) + 1
	}
}

// row adds the fields of the row whose first mark is i. It gives the mark that ends the row, if the block has it.
func (p *parser) row(i int) (end int, complete bool) {
	rows, text, marks := p.rows, p.rows.Text, p.rows.Marks
	delimiter, narrow := p.delimiter[0], len(p.delimiter) == 1
	for before := marks[i-1]; ; i++ {
		at := marks[i]
		switch c := text[at]; {
		case c == delimiter && narrow:
			rows.Add(before, at)
			before = at
			continue
		case lines.IsEnd(c):
			if p.lastEmptyIsNull && at == before+1 {
				rows.AddNull()
			} else {
				rows.Add(before, at)
			}
			return i, true
		case c == '"' && at == before+1 && text[marks[i+1]] == '"' && text[marks[i+1]+1] == delimiter && narrow:
			rows.Add(at, marks[i+1])
			i += 2
			before = marks[i]
			continue
		}
		if i, complete = p.field(before, i); !complete || lines.IsEnd(text[marks[i]]) {
			return i, complete
		}
		before = marks[i] + int32(len(p.delimiter)-1)
	}
}

// field adds any field, whose first mark is i. It gives the mark that ends the field, if the block has it.
func (p *parser) field(before int32, i int) (end int, complete bool) {
	rows, text, marks := p.rows, p.rows.Text, p.rows.Marks
	// Any other quote is data, as in 5" nail.
	if text[marks[i]] != '"' || len(bytes.TrimLeft(text[before+1:marks[i]], " ")) > 0 {
		end = p.endOfField(i)
		rows.Add(before, marks[end])
		return end, true
	}
	closing, tidy := p.closingQuote(i + 1)
	if closing == len(marks) {
		if !rows.Last {
			return 0, false
		}
		// A quote that is never closed takes the rest of the file.
		if closing--; bytes.HasSuffix(text, []byte("\r\n")) {
			closing--
		}
	}
	end = p.endOfField(closing)
	if tidy && marks[i] == before+1 && text[marks[closing]] == '"' && marks[end] == marks[closing]+1 {
		rows.Add(marks[i], marks[closing])
		return end, true
	}
	if p.request.Uses(rows.Added()) {
		p.untidy = append(p.untidy, rows.Added())
	}
	rows.Add(before, marks[end])
	return end, true
}

// closingQuote gives the first mark from i on that ends a quotation, or the number of marks.
// It also reports whether the quoted text stands for itself.
func (p *parser) closingQuote(i int) (closing int, tidy bool) {
	text, marks := p.rows.Text, p.rows.Marks
	for tidy = true; i < len(marks); i++ {
		switch c := text[marks[i]]; {
		case c == '"' && text[marks[i]+1] == '"':
			tidy = false
			i++
		case c == '"', lines.IsEnd(c) && !p.multiline:
			return i, tidy
		case lines.IsEnd(c):
			tidy = tidy && c == '\n'
			i = p.rows.EndOfBreak(i)
			p.breaks++
		}
	}
	return i, false
}

// endOfField gives the first mark from i on that is a delimiter or a line end.
func (p *parser) endOfField(i int) int {
	for ; ; i++ {
		rest := p.rows.Text[p.rows.Marks[i]:]
		if lines.IsEnd(rest[0]) || rest[0] != '"' && (len(p.delimiter) == 1 || bytes.HasPrefix(rest, []byte(p.delimiter))) {
			return i
		}
	}
}

// unquote removes in place the quotes of a field, makes each line break between them one LF, and gives the new length.
func unquote(field []byte) int {
	n := bytes.IndexByte(field, '"')
	for i := n + 1; i < len(field); i++ {
		c, more := field[i], i+1 < len(field)
		switch {
		case c == '"' && more && field[i+1] == '"':
			i++
		case c == '"':
			return n + copy(field[n:], field[i+1:])
		case c == '\r' && more && field[i+1] == '\n':
			continue
		case c == '\r':
			c = '\n'
		}
		field[n] = c
		n++
	}
	return n
}

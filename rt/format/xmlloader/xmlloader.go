// Package xmlloader is Piggybank's XMLLoader, which gives the text of each element that has a certain tag.
package xmlloader

import (
	"bytes"
	"errors"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/format/internal/lines"
	"github.com/pig2go/pig2go/rt/format/internal/option"
	"github.com/pig2go/pig2go/rt/record"
)

// Loader is XMLLoader. It looks only for its tag, and does not check the XML around or inside that.
type Loader struct{ tag []byte }

// New takes the name of the tag, which is "document" by default.
func New(args ...string) (*Loader, error) {
	args, err := option.Arguments("XMLLoader", args, 0, "document")
	if err != nil {
		return nil, err
	}
	tag := []byte(args[0])
	if len(tag) == 0 || bytes.ContainsAny(tag, "<>/ \t\r\n") {
		return nil, errors.New("XMLLoader takes the bare name of a tag, as in XMLLoader('item')")
	}
	return &Loader{tag}, nil
}

// Splittable is false, as an element may span lines.
func (*Loader) Splittable() bool { return false }

// ReadValues gives a row of one bytearray for each outermost element with the tag.
func (l *Loader) ReadValues(split record.Split, _ *record.Request, buffers *record.Buffers, each func(*record.Values) bool) error {
	buffers.Values.Reset()
	window, scratch := lines.NewWindow(split, buffers), &buffers.Scratch
	var line int64
	for done := 0; !window.Last; {
		if err := window.Slide(done); err != nil {
			return &record.LineError{Line: line, Err: err}
		}
		text := window.Bytes
		for done = 0; ; {
			start, end := l.element(text[done:])
			line += countLines(text[done : done+start])
			if done += start; end < 0 {
				break
			}
			element := text[done : done+end-start]
			joined := scratch.Close(appendJoined(scratch.Open(), element))
			lines.CheckText(buffers, joined, line)
			if !buffers.AddRow(scratch.Tuple(rt.BytesValue(rt.Bytes(joined))), line, each) {
				return nil
			}
			line, done = line+countLines(element), done+len(element)
		}
		if !buffers.Flush(each) {
			return nil
		}
		if window.Last && l.names(text[min(done+1, len(text)):]) {
			buffers.Report(record.Unreadable{Type: "a complete XML element", Text: rt.Borrow(text[done:]), Line: line})
		}
	}
	return nil
}

func countLines(text []byte) int64 { return int64(bytes.Count(text, []byte{'\n'})) }

// element finds the first element of text. If none is complete, end is -1 and start is where one may begin.
func (l *Loader) element(text []byte) (start, end int) {
	depth := 0
	for at := 0; ; {
		i := bytes.IndexByte(text[at:], '<')
		if i < 0 {
			if depth == 0 {
				start = len(text)
			}
			return start, -1
		}
		if at += i + 1; depth == 0 {
			start = at - 1
		}
		name, closes := bytes.CutPrefix(text[at:], []byte{'/'})
		if len(name) <= len(l.tag) {
			return start, -1
		}
		if !l.names(name) || closes && depth == 0 {
			continue
		}
		length := tagLength(text[at:])
		if length < 0 {
			return start, -1
		}
		if at += length; closes {
			depth--
		} else if text[at-2] != '/' {
			depth++
		}
		if depth == 0 {
			return start, at
		}
	}
}

// names reports whether text starts with the tag as a whole name.
func (l *Loader) names(text []byte) bool {
	rest, ok := bytes.CutPrefix(text, l.tag)
	return ok && len(rest) > 0 && (rest[0] <= ' ' || rest[0] == '>' || rest[0] == '/')
}

// tagLength is the length of text up to and with the first > outside an attribute's value, or -1.
func tagLength(text []byte) int {
	var quote byte
	for i, c := range text {
		switch {
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '>':
			return i + 1
		}
	}
	return -1
}

// appendJoined drops the line ends of an element, but keeps the words of its start tag apart.
func appendJoined(dst, element []byte) []byte {
	startTag := tagLength(element)
	for i, c := range element {
		if !lines.IsEnd(c) {
			dst = append(dst, c)
		} else if i < startTag && dst[len(dst)-1] > ' ' && element[i+1] > ' ' && element[i+1] != '>' && element[i+1] != '/' {
			dst = append(dst, ' ')
		}
	}
	return dst
}

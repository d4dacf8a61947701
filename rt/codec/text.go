package codec

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
)

// MarkSize is the most bytes in a byte order mark.
const MarkSize = 3

// Mark looks at the start of a file. It gives the length of a UTF-8 byte order mark there, or says that the file is UTF-16.
func Mark(head []byte) (skip int, utf16 bool) {
	if bytes.HasPrefix(head, []byte("\xEF\xBB\xBF")) {
		return MarkSize, false
	}
	return 0, bytes.HasPrefix(head, []byte("\xFF\xFE")) || bytes.HasPrefix(head, []byte("\xFE\xFF"))
}

// Text drops a byte order mark from the start of r, and turns UTF-16 into UTF-8. It leaves all other bytes as they are.
func Text(r io.Reader) (io.Reader, error) {
	// Large reads go past so small a buffer, with no copy.
	buffered := bufio.NewReaderSize(r, MarkSize)
	head, err := buffered.Peek(MarkSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	skip, utf16 := Mark(head)
	if utf16 {
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Reader(buffered), nil
	}
	_, err = buffered.Discard(skip)
	return buffered, err
}

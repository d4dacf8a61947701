// Package scan finds the separators of a text in one vector pass.
package scan

import "slices"

// Summary is what a pass learns besides the offsets.
type Summary struct {
	// LineEnds counts the CR and LF bytes.
	LineEnds int
	// ASCII is set if no byte is above 127.
	ASCII bool
}

const (
	// step is the number of bytes that a kernel takes at a time, and the most entries it may write past its last mark.
	step = 64
	// chunk bounds the room that is set aside for marks before their number is known.
	chunk = 32 << 10
)

// A kernel writes base plus the offset of each mark of text to dst, which has room for len(text)+step entries.
// The length of text is a multiple of step, and not zero. If any byte is above 127, high is not zero.
type kernel func(dst []int32, text []byte, base int32, a, b byte) (marks, lineEnds int, high uint64)

// Marks appends to dst the offset in text of each CR, LF, a and b, from the offset from on.
// The text must be shorter than 2 GiB.
func Marks(dst []int32, text []byte, from int, a, b byte) ([]int32, Summary) {
	return marksWith(kernels[0], dst, text, from, a, b)
}

func marksWith(vector kernel, dst []int32, text []byte, from int, a, b byte) ([]int32, Summary) {
	summary := Summary{ASCII: true}
	for from < len(text) {
		size, pass := min(len(text)-from, chunk)&^(step-1), vector
		if size == 0 {
			size, pass = len(text)-from, marksPortable
		}
		dst = slices.Grow(dst, size+step)
		marks, lineEnds, high := pass(dst[len(dst):cap(dst)], text[from:from+size], int32(from), a, b)
		dst = dst[:len(dst)+marks]
		summary.LineEnds += lineEnds
		summary.ASCII = summary.ASCII && high == 0
		from += size
	}
	return dst, summary
}

// marksPortable is the kernel for any processor and any length.
func marksPortable(dst []int32, text []byte, base int32, a, b byte) (marks, lineEnds int, high uint64) {
	const isMark, isLineEnd = 1, 2
	var class [256]uint8
	class[a], class[b] = isMark, isMark
	class['\n'], class['\r'] = isMark|isLineEnd, isMark|isLineEnd
	for i, c := range text {
		dst[marks] = base + int32(i)
		marks += int(class[c] & isMark)
		lineEnds += int(class[c] / isLineEnd)
		high |= uint64(c)
	}
	return marks, lineEnds, high & 0x80
}

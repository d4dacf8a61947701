package builtin

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/internal/chars"
)

// Tokenize gives a bag of the words of text, which are split at spaces and at " , ( ) and *.
//
//pig2go:name TOKENIZE
//pig2go:schema {tuple_of_tokens:(token:chararray)}
func Tokenize(sc *rt.Scratch, text string) []string {
	tokens, start := sc.OpenStrings(), 0
	// Listing the delimiters of 64 bytes first spares each word a mispredicted branch.
	for block := 0; block < len(text); block += 64 {
		for found := defaultDelimiters(text[block:min(block+64, len(text))]); found != 0; found &= found - 1 {
			end := block + bits.TrailingZeros64(found)
			if end > start {
				tokens = append(tokens, text[start:end])
			}
			start = end + 1
		}
	}
	if start < len(text) {
		tokens = append(tokens, text[start:])
	}
	return sc.CloseStrings(tokens)
}

// defaultDelimiters sets bit i if byte i of block, which has at most 64, is a default delimiter.
func defaultDelimiters(block string) (found uint64) {
	if len(block) < 8 {
		var x uint64
		for i := range len(block) {
			x |= uint64(block[i]) << (8 * i & 63)
		}
		return delimiterBits(x)
	}
	last := len(block) - 8
	for at := 0; at < last; at += 8 {
		found |= delimiterBits(chars.Word(block[at:at+8])) << (at & 63)
	}
	return found | delimiterBits(chars.Word(block[last:]))<<(last&63)
}

// delimiterBits sets bit i if byte i of x is 0x20, 0x22, 0x28, 0x29, 0x2A or 0x2C.
func delimiterBits(x uint64) uint64 {
	const (
		lowNibbles = 0x0F * chars.EachByte
		gather     = 0x0002040810204081 // moves the top bit of each byte into the top byte
	)
	otherRow := (x>>4^0x02*chars.EachByte)&lowNibbles + 0x7F*chars.EachByte
	bit0, bit1, bit2, bit3 := x<<7, x<<6, x<<5, x<<4
	column := ^(bit2 | bit0) | bit3&^bit1&(bit2^bit0)
	return column &^ otherRow & chars.HighBits * gather >> 56
}

// Delimiters is the set of characters at which TOKENIZE splits.
type Delimiters struct {
	// starts is true for the first byte of each delimiter.
	starts [256]bool
	all    string
}

// CompileDelimiters returns the set of the characters of text.
//
//pig2go:compile
func CompileDelimiters(text string) *Delimiters {
	d := &Delimiters{all: strings.Clone(text)}
	for i := range text {
		d.starts[text[i]] = true
	}
	return d
}

// TokenizeAt gives a bag of the words of text, which are split at each of the characters of delimiters.
//
//pig2go:name TOKENIZE
//pig2go:schema {tuple_of_tokens:(token:chararray)}
func TokenizeAt(sc *rt.Scratch, text string, delimiters *Delimiters) []string {
	tokens, start := sc.OpenStrings(), 0
	for i := range len(text) {
		if !delimiters.starts[text[i]] {
			continue
		}
		c, size := utf8.DecodeRuneInString(text[i:])
		if size > 1 && !strings.ContainsRune(delimiters.all, c) {
			continue
		}
		if i > start {
			tokens = append(tokens, text[start:i])
		}
		start = i + size
	}
	if start < len(text) {
		tokens = append(tokens, text[start:])
	}
	return sc.CloseStrings(tokens)
}

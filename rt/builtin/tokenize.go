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
		// The last window overlaps the one before, since a full one is quickest.
		window := max(min(block, len(text)-64), 0)
		found := chars.Delimiters(text[window:min(window+64, len(text))]) >> ((block - window) & 63)
		for ; found != 0; found &= found - 1 {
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

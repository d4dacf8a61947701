// Package udfs holds the functions of go_udfs.pig.
package udfs

import (
	"iter"
	"net/url"
	"strings"
)

// Host gives the host of a URL.
func Host(address string) (string, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return "", err
	}
	return parsed.Host, nil
}

// Link is an address in a text.
type Link struct {
	Target string `pig:"target"`
}

// Links gives the addresses in a text.
func Links(text string) iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for word := range strings.FieldsSeq(text) {
			if strings.HasPrefix(word, "http") && !yield(Link{word}) {
				return
			}
		}
	}
}

// Longest gives the length of the longest text in a bag.
type Longest struct{ length int }

// Add takes one member.
func (l *Longest) Add(text string) { l.length = max(l.length, len(text)) }

// Merge takes the members that other has seen.
func (l *Longest) Merge(other *Longest) { l.length = max(l.length, other.length) }

// Result gives the length.
func (l *Longest) Result() int { return l.length }

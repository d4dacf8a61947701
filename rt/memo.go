package rt

import "strings"

// memoLimit bounds a Memo, since its texts may come from the data.
const memoLimit = 256

// Memo caches what a worker compiles from arguments that are not constant, such as patterns.
// Its zero value is ready to use. It is not safe for concurrent use.
type Memo[P any] struct {
	last    *memoEntry[P]
	entries map[string]*memoEntry[P]
}

type memoEntry[P any] struct {
	text     string
	compiled P
}

// Get returns compile(text), calling it only if the answer is not remembered.
// The text may be borrowed: compile gets a copy that it can keep.
func (m *Memo[P]) Get(text string, compile func(string) P) P {
	if m.last == nil || m.last.text != text {
		m.last = m.find(text, compile)
	}
	return m.last.compiled
}

func (m *Memo[P]) find(text string, compile func(string) P) *memoEntry[P] {
	if entry, ok := m.entries[text]; ok {
		return entry
	}
	if m.entries == nil || len(m.entries) == memoLimit {
		m.entries = map[string]*memoEntry[P]{}
	}
	text = strings.Clone(text)
	entry := &memoEntry[P]{text, compile(text)}
	m.entries[text] = entry
	return entry
}

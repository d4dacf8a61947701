//go:build !linux

package arena

// Without huge pages to ask for, the heap serves as well as a mapping.
func mapPages(size int) ([]byte, error) { return make([]byte, size), nil }

func unmap([]byte) {}

func populate([]byte, bool) {}

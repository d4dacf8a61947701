package chars

// vectorDelimiters is Delimiters for 16 bytes or more. It needs only SSE2, which every amd64 has.
//
//go:noescape
func vectorDelimiters(block string) uint64

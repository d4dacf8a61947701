//go:build !amd64

package chars

func vectorDelimiters(block string) uint64 { return portableDelimiters(block) }

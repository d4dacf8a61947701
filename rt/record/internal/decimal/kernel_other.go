//go:build !amd64

package decimal

// HasKernel reports whether Read reads anything on this processor.
const HasKernel = false

func kernel(*float64, *uint64, *uint64, int) {}

package decimal

import "golang.org/x/sys/cpu"

// HasKernel reports whether Read reads anything on this processor.
var HasKernel = cpu.X86.HasAVX2

//go:noescape
func kernel(numbers *float64, words, lengths *uint64, steps int)

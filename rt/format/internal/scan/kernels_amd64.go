package scan

import "golang.org/x/sys/cpu"

// kernels lists those that this processor can run, the fastest first.
var kernels = func() (usable []kernel) {
	if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2 {
		usable = append(usable, marksAVX512)
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT {
		usable = append(usable, marksAVX2)
	}
	return append(usable, marksPortable)
}()

//go:noescape
func marksAVX2(dst []int32, text []byte, base int32, a, b byte) (marks, lineEnds int, high uint64)

//go:noescape
func marksAVX512(dst []int32, text []byte, base int32, a, b byte) (marks, lineEnds int, high uint64)

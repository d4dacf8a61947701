package scan

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

// kernels lists those that this processor can run, the fastest first.
var kernels = func() (usable []kernel) {
	if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2 {
		usable = append(usable, marksAVX512)
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT {
		usable = append(usable, marksAVX2)
	}
	return append(usable, marksPortable)
}()

//go:noescape
func marksAVX2(dst []int32, text []byte, base int32, a, b byte) (marks, lineEnds int, high uint64)

//go:noescape
func marksAVX512(dst []int32, text []byte, base int32, a, b byte) (marks, lineEnds int, high uint64)

// bitPlaces lists, for each byte, the places of the bits that are set in it.
var bitPlaces [256][8]uint8

func init() {
	for mask := range bitPlaces {
		for i, rest := 0, uint8(mask); rest != 0; i, rest = i+1, rest&(rest-1) {
			bitPlaces[mask][i] = uint8(bits.TrailingZeros8(rest))
		}
	}
}

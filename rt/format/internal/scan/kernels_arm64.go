package scan

// kernels lists those that this processor can run, the fastest first.
var kernels = []kernel{marksNEON, marksPortable}

//go:noescape
func marksNEON(dst []int32, text []byte, base int32, a, b byte) (marks, lineEnds int, high uint64)

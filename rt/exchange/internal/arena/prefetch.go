package arena

import "unsafe"

// CacheLine is the number of bytes that one prefetch brings.
const CacheLine = 64

// Address is a place to prefetch. It is never read through, so it need not be valid.
type Address uintptr

// AddressOf gives the address of an element, which may lie outside the slice.
func AddressOf[T any](slice []T, index int) Address {
	return Address(unsafe.Pointer(unsafe.SliceData(slice))) + Address(index)*Address(unsafe.Sizeof(slice[0]))
}

// PrefetchAll prefetches every cache line of a slice.
func PrefetchAll[T any](slice []T) {
	var addresses [32]Address
	for at, end := AddressOf(slice, 0), AddressOf(slice, len(slice)); at < end; {
		lines := 0
		for ; lines < len(addresses) && at < end; lines++ {
			addresses[lines] = at
			at += CacheLine
		}
		Prefetch(addresses[:lines])
	}
}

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

// Prefetch starts to load each address into the cache, so that the misses of a batch overlap.
func Prefetch(addresses []Address) { prefetch(addresses, 0) }

// PrefetchEnds is Prefetch for things of the given size, which may each reach into a second cache line.
func PrefetchEnds(addresses []Address, size uintptr) { prefetch(addresses, size-1) }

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

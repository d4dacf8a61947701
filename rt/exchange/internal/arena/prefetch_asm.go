//go:build (amd64 || arm64) && !purego

package arena

// prefetch starts to load each address, and that address plus offset.
//
//go:noescape
func prefetch(addresses []Address, offset uintptr)

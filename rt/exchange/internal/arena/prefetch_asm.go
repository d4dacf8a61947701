//go:build (amd64 || arm64) && !purego

package arena

// Prefetch starts to load each address into the cache, so that the misses of a batch overlap.
//
//go:noescape
func Prefetch(addresses []Address)

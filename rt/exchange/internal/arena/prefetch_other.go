//go:build (!amd64 && !arm64) || purego

package arena

// prefetch does nothing on this processor.
func prefetch([]Address, uintptr) {}

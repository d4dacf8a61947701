//go:build (!amd64 && !arm64) || purego

package arena

// Prefetch does nothing on this processor.
func Prefetch([]Address) {}

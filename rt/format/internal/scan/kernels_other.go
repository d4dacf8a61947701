//go:build !amd64 && !arm64

package scan

var kernels = []kernel{marksPortable}

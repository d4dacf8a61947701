// Package zstd makes .zst files work in a program that imports it. It stands apart from the other codecs
// because it adds a fifth to the size of a small program.
package zstd

import (
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/pig2go/pig2go/rt/codec"
)

func init() {
	codec.Register(codec.Codec{Name: "Zstandard", Class: codec.ZstdClass, Ending: ".zst", Decompress: read, Compress: write})
}

func read(r io.Reader) (io.ReadCloser, error) {
	decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}

func write(w io.Writer) (io.WriteCloser, error) {
	return zstd.NewWriter(w, zstd.WithEncoderConcurrency(1))
}

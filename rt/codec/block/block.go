// Package block packs and unpacks the blocks inside Avro, Parquet and sequence files, each whole in memory.
package block

import (
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/pig2go/pig2go/rt/codec"
)

// An Unpacker appends the content of a block to dst. Content of more than most bytes is an error.
type Unpacker func(dst, block []byte, most int) ([]byte, error)

// A Packer makes a block, in the memory of buffer if that is large enough.
type Packer func(buffer, content []byte) ([]byte, error)

var errLong = errors.New("a block is longer than it may be")

// Plain is the Unpacker of a block that is not compressed.
func Plain(dst, block []byte, _ int) ([]byte, error) { return append(dst, block...), nil }

// Stream is the Unpacker of a block that is a whole compressed stream.
func Stream(open func(io.Reader) (io.ReadCloser, error)) Unpacker {
	return func(dst, block []byte, most int) ([]byte, error) {
		r, err := open(bytes.NewReader(block))
		if err != nil {
			return nil, err
		}
		defer r.Close()
		return readAll(dst, r, most)
	}
}

// PackStream is the Packer of a block that is a whole compressed stream.
func PackStream(open func(io.Writer) (io.WriteCloser, error)) Packer {
	return func(buffer, content []byte) ([]byte, error) {
		out := bytes.NewBuffer(buffer[:0])
		w, err := open(out)
		if err != nil {
			return nil, err
		}
		_, err = w.Write(content)
		err = errors.Join(err, w.Close())
		return out.Bytes(), err
	}
}

func readAll(dst []byte, r io.Reader, most int) ([]byte, error) {
	out := bytes.NewBuffer(dst)
	n, err := out.ReadFrom(io.LimitReader(r, int64(most)+1))
	if n > int64(most) {
		return nil, errLong
	}
	return out.Bytes(), err
}

// The readers of the DEFLATE family are costly to make, and a block may be as small as one value.
var flateReaders, zlibReaders, gzipReaders sync.Pool

// Flate unpacks raw DEFLATE.
func Flate(dst, block []byte, most int) ([]byte, error) {
	return reusing(&flateReaders, func(r io.Reader) (io.ReadCloser, error) { return flate.NewReader(r), nil }, dst, block, most)
}

// Zlib unpacks a zlib stream.
func Zlib(dst, block []byte, most int) ([]byte, error) {
	return reusing(&zlibReaders, zlib.NewReader, dst, block, most)
}

// Gzip unpacks a gzip stream.
func Gzip(dst, block []byte, most int) ([]byte, error) {
	return reusing(&gzipReaders, func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }, dst, block, most)
}

func reusing(pool *sync.Pool, open func(io.Reader) (io.ReadCloser, error), dst, block []byte, most int) (_ []byte, err error) {
	source := bytes.NewReader(block)
	r, _ := pool.Get().(io.ReadCloser)
	switch old := r.(type) {
	case *gzip.Reader:
		err = old.Reset(source)
	case flate.Resetter:
		err = old.Reset(source, nil)
	default:
		r, err = open(source)
	}
	if err != nil {
		return nil, err
	}
	defer pool.Put(r)
	return readAll(dst, r, most)
}

var (
	zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
		return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(codec.MaxBlock))
	})
	zstdEncoder = sync.OnceValues(func() (*zstd.Encoder, error) { return zstd.NewWriter(nil, zstd.WithZeroFrames(true)) })
)

// Zstd unpacks Zstandard frames.
func Zstd(dst, block []byte, most int) ([]byte, error) {
	decoder, err := zstdDecoder()
	if err != nil {
		return nil, err
	}
	out, err := decoder.DecodeAll(block, dst)
	if len(out)-len(dst) > most {
		return nil, errLong
	}
	return out, err
}

// PackZstd makes a Zstandard frame.
func PackZstd(buffer, content []byte) ([]byte, error) {
	encoder, err := zstdEncoder()
	if err != nil {
		return nil, err
	}
	return encoder.EncodeAll(content, buffer[:0]), nil
}

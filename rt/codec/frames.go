package codec

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/klauspost/compress/s2"
	"github.com/pierrec/lz4/v4"
)

// Hadoop writes Snappy and LZ4 as frames: the length of the content, and then chunks that each start with their own.

const (
	// frameSize fits the buffer that Hadoop's readers have by default.
	frameSize = 128 << 10
	// MaxBlock is the most bytes that one frame, block or page may hold, packed or not.
	MaxBlock = 1 << 30
	// maxExpansion is more than Snappy or LZ4 can shrink anything by. It keeps a damaged length from taking memory.
	maxExpansion = 256
)

var errFrame = errors.New("a block has the wrong length")

// Each of these appends to dst, and takes the most bytes that the chunk may hold.
type unpackChunk func(dst, chunk []byte, most int) ([]byte, error)

// AppendSnappy unpacks a raw Snappy block of at most that many bytes.
func AppendSnappy(dst, chunk []byte, most int) ([]byte, error) {
	size, err := s2.DecodedLen(chunk)
	if err != nil || size > min(most, maxExpansion*len(chunk)) {
		return nil, errFrame
	}
	dst = slices.Grow(dst, size)
	_, err = s2.Decode(dst[len(dst):len(dst)+size], chunk)
	return dst[:len(dst)+size], err
}

// AppendLZ4 unpacks a raw LZ4 block of at most that many bytes.
func AppendLZ4(dst, chunk []byte, most int) ([]byte, error) {
	most = min(most, maxExpansion*len(chunk))
	dst = slices.Grow(dst, most)
	size, err := lz4.UncompressBlock(chunk, dst[len(dst):len(dst)+most])
	return dst[:len(dst)+size], err
}

// PackSnappy makes a raw Snappy block, in the memory of buffer if that is large enough.
func PackSnappy(buffer, content []byte) ([]byte, error) {
	return s2.EncodeSnappy(buffer[:cap(buffer)], content), nil
}

// PackLZ4 makes a raw LZ4 block, in the memory of buffer if that is large enough.
func PackLZ4(buffer, content []byte) ([]byte, error) {
	bound := lz4.CompressBlockBound(len(content))
	buffer = slices.Grow(buffer[:0], bound)[:bound]
	size, err := lz4.CompressBlock(content, buffer, nil)
	return buffer[:size], err
}

func readSnappy(r io.Reader) (io.ReadCloser, error) {
	return readFrames(r, AppendSnappy, "\xff\x06\x00\x00", func(r io.Reader) io.Reader { return s2.NewReader(r) })
}

func readLZ4(r io.Reader) (io.ReadCloser, error) {
	return readFrames(r, AppendLZ4, "\x04\x22\x4d\x18", func(r io.Reader) io.Reader { return lz4.NewReader(r) })
}

// readFrames also takes the stream of the codec's own tools, which starts with magic and has the same ending.
func readFrames(r io.Reader, unpack unpackChunk, magic string, own func(io.Reader) io.Reader) (io.ReadCloser, error) {
	buffered := bufio.NewReaderSize(r, len(magic))
	head, err := buffered.Peek(len(magic))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(head) == magic {
		return io.NopCloser(own(buffered)), nil
	}
	return io.NopCloser(&frameReader{source: buffered, unpack: unpack}), nil
}

type frameReader struct {
	source io.Reader
	unpack unpackChunk
	// owed is the bytes of the current frame that later chunks hold.
	owed            int
	chunk           bytes.Buffer
	content, unread []byte
}

func (f *frameReader) Read(p []byte) (int, error) {
	for len(f.unread) == 0 {
		var err error
		if f.owed == 0 {
			f.owed, err = f.length()
		} else if err = f.readChunk(); errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		if err != nil {
			return 0, err
		}
	}
	n := copy(p, f.unread)
	f.unread = f.unread[n:]
	return n, nil
}

func (f *frameReader) length() (int, error) {
	var word [4]byte
	if _, err := io.ReadFull(f.source, word[:]); err != nil {
		return 0, err
	}
	if length := binary.BigEndian.Uint32(word[:]); length <= MaxBlock {
		return int(length), nil
	}
	return 0, errFrame
}

func (f *frameReader) readChunk() error {
	size, err := f.length()
	if err != nil {
		return err
	}
	f.chunk.Reset()
	if _, err = io.CopyN(&f.chunk, f.source, int64(size)); err != nil {
		return err
	}
	if f.content, err = f.unpack(f.content[:0], f.chunk.Bytes(), f.owed); err != nil {
		return err
	}
	f.unread, f.owed = f.content, f.owed-len(f.content)
	return nil
}

func writeSnappy(w io.Writer) (io.WriteCloser, error) { return writeFrames(w, PackSnappy), nil }
func writeLZ4(w io.Writer) (io.WriteCloser, error)    { return writeFrames(w, PackLZ4), nil }

func writeFrames(w io.Writer, pack func(buffer, content []byte) ([]byte, error)) io.WriteCloser {
	return flusher{bufio.NewWriterSize(&frameWriter{out: w, pack: pack}, frameSize)}
}

type flusher struct{ *bufio.Writer }

func (f flusher) Close() error { return f.Flush() }

type frameWriter struct {
	out   io.Writer
	pack  func(buffer, content []byte) ([]byte, error)
	chunk []byte
}

func (f *frameWriter) Write(p []byte) (n int, err error) {
	for content := range slices.Chunk(p, frameSize) {
		if f.chunk, err = f.pack(f.chunk, content); err != nil {
			return n, err
		}
		lengths := binary.BigEndian.AppendUint64(nil, uint64(len(content))<<32|uint64(len(f.chunk)))
		if _, err = f.out.Write(lengths); err == nil {
			_, err = f.out.Write(f.chunk)
		}
		if err != nil {
			return n, err
		}
		n += len(content)
	}
	return n, nil
}

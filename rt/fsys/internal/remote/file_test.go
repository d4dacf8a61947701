package remote

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"testing"
	"testing/fstest"
)

// newTestFile serves random bytes, of which each response carries at most limit.
func newTestFile(t *testing.T, size int, limit int64) (file *File, content []byte, requests *int) {
	content, requests = make([]byte, size), new(int)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	info, _ := fs.Stat(fstest.MapFS{"a": {Data: content}}, "a")
	retry := Retry{Attempts: 3, Passing: func(error) bool { return true }}
	return NewFile(t.Context(), info, retry, func(offset, length int64) (io.ReadCloser, error) {
		*requests++
		return io.NopCloser(bytes.NewReader(content[offset : offset+min(length, limit)])), nil
	}), content, requests
}

func TestReadsAnywhereThroughBrokenResponses(t *testing.T) {
	file, content, _ := newTestFile(t, 1<<20, 10_000)
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		offset, size := random.Int64N(int64(len(content))+10), random.IntN(1<<random.IntN(19))+1
		got, want := make([]byte, size), make([]byte, size)
		n, err := file.ReadAt(got, offset)
		wantN, wantErr := bytes.NewReader(content).ReadAt(want, offset)
		if n != wantN || !errors.Is(err, wantErr) || !bytes.Equal(got, want) {
			t.Fatalf("%d bytes at %d: got %d, %v; want %d, %v", size, offset, n, err, wantN, wantErr)
		}
	}
}

func TestScanMakesFewRequests(t *testing.T) {
	for size, most := range map[int]int{0: 0, 1000: 1, 16 << 20: 4} {
		file, content, requests := newTestFile(t, size, maxRange)
		_, _ = file.ReadAt(make([]byte, 3), 0)
		got, err := io.ReadAll(file)
		if err != nil || !bytes.Equal(got, content) || *requests > most {
			t.Errorf("%d bytes: read %d in %d requests, %v", size, len(got), *requests, err)
		}
	}
}

func TestShortFileIsAnError(t *testing.T) {
	file, _, requests := newTestFile(t, 1000, 0)
	if _, err := io.ReadAll(file); !errors.Is(err, io.ErrUnexpectedEOF) || *requests != 3 {
		t.Errorf("got %v after %d requests", err, *requests)
	}
}

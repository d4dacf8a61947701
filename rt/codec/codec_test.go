package codec

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
)

type sink struct{ bytes.Buffer }

func (*sink) Close() error { return nil }

func pack(t *testing.T, name, text string) []byte {
	var file sink
	w, err := ForWriting(name).NewWriter(&file)
	if err != nil {
		t.Fatal(err)
	}
	if _, err = io.WriteString(w, text); errors.Join(err, w.Close()) != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func unpack(name string, file []byte) (string, error) {
	r, err := ForReading(name).NewReader(bytes.NewReader(file))
	if err != nil {
		return "", err
	}
	ahead := Ahead(r)
	text, err := io.ReadAll(ahead)
	return string(text), errors.Join(err, ahead.Close())
}

func TestRoundTripAndTruncation(t *testing.T) {
	const text = "one\ttwo\nthree\n"
	for _, name := range []string{"a.gz", "a.bz2", "a.deflate"} {
		file := pack(t, name, text)
		if got, err := unpack(name, file); got != text || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
		for size := range file {
			if _, err := unpack(name, file[:size]); err == nil || errors.Is(err, io.ErrUnexpectedEOF) {
				t.Errorf("%s cut to %d bytes: got %v", name, size, err)
			}
		}
	}
}

func TestJoinedMembers(t *testing.T) {
	for _, name := range []string{"a.gz", "a.bz2"} {
		if got, err := unpack(name, append(pack(t, name, "a\n"), pack(t, name, "b\n")...)); got != "a\nb\n" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for name, want := range map[string]string{"a.gz": "cannot unpack it as gzip", "a.lzo": "does not read LZO", "a.zst": "--with zstd", "a.snappy": "as Snappy"} {
		if _, err := unpack(name, []byte("plain text, all of it")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAhead(t *testing.T) {
	data := make([]byte, aheadBlocks*aheadBlockSize*2+5)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	if got, err := unpack("plain", data); got != string(data) || err != nil {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
	if err := Ahead(rand.NewChaCha8([32]byte{})).Close(); err != nil {
		t.Errorf("closing an endless reader: %v", err)
	}
}

func TestText(t *testing.T) {
	for file, want := range map[string]string{
		"": "", "a": "a", "\xEF\xBB\xBF": "", "\xEF\xBB\xBFa\xEF\xBB\xBF": "a\uFEFF", "caf\xE9": "caf\xE9",
		"\xFF\xFEz\x00\xEB\x00": "zë", "\xFE\xFF\x00z\xD8\x3D\xDE\x00": "z😀",
	} {
		r, err := Text(iotest.OneByteReader(strings.NewReader(file)))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(r); string(got) != want || err != nil {
			t.Errorf("%q: got %q, %v", file, got, err)
		}
	}
}

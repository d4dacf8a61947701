package codec_test

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/klauspost/compress/snappy"
	"github.com/pierrec/lz4/v4"

	"github.com/pig2go/pig2go/rt/codec"
)

func unpack(name string, packed []byte) (string, error) {
	r, err := codec.ForReading(name).NewReader(bytes.NewReader(packed))
	if err != nil {
		return "", err
	}
	content, err := io.ReadAll(r)
	return string(content), err
}

func TestHadoopsFrames(t *testing.T) {
	for _, name := range []string{"testdata/text.snappy", "testdata/text.lz4"} {
		packed, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := unpack(name, packed); err != nil || !strings.HasPrefix(got, "-3\t\n-2\té1\n") || !strings.HasSuffix(got, "8\té11\n") {
			t.Errorf("%s: got %q (%v)", name, got, err)
		}
		for end := 1; end < len(packed); end++ {
			if got, err := unpack(name, packed[:end]); err == nil {
				t.Errorf("%d bytes of %s pass for %q", end, name, got)
			}
		}
	}
}

func opener[W io.WriteCloser](open func(io.Writer) W) func(io.Writer) (io.WriteCloser, error) {
	return func(w io.Writer) (io.WriteCloser, error) { return open(w), nil }
}

func TestFramesAndTheCodecsOwnStreamsRoundTrip(t *testing.T) {
	content := strings.Repeat("a line of text\n", 30_000)
	for name, open := range map[string]func(io.Writer) (io.WriteCloser, error){
		"hadoop.snappy": codec.ForWriting(".snappy").Compress,
		"hadoop.lz4":    codec.ForWriting(".lz4").Compress,
		"own.snappy":    opener(snappy.NewBufferedWriter),
		"own.lz4":       opener(lz4.NewWriter),
	} {
		var packed bytes.Buffer
		w, _ := open(&packed)
		if _, err := io.WriteString(w, content); err != nil || w.Close() != nil {
			t.Fatal(name, err)
		}
		if got, err := unpack(name, packed.Bytes()); err != nil || got != content {
			t.Errorf("%s: got %d bytes (%v)", name, len(got), err)
		}
	}
}

package frame

import (
	"bytes"
	"slices"
	"testing"
)

func FuzzRoundTrip(f *testing.F) {
	for _, size := range []int{0, 1, Pad, Pad + 1, longMark - 1, longMark, longMark + 1, 70_000} {
		data := bytes.Repeat([]byte{longMark, 1, 0}, size)[:size]
		f.Add(data[:size/2], data[size/2:])
		f.Add(data, []byte{})
	}
	f.Fuzz(func(t *testing.T, key, value []byte) {
		both := append(append(NewBuffer(len(key) + len(value))[:0], key...), value...)
		r := Make(both, len(key))
		block := Append(nil, r)
		block = Put(slices.Grow(block, r.Size()+Room), r)
		block = Append(block, Make(Append([]byte("outer"), r), len("outer")))
		if cap(block)-len(block) < Pad {
			t.Fatal("the buffer is not padded")
		}
		records, rest := Decode(nil, block, 2)
		records, rest = Decode(records, rest, 9)
		if len(records) != 3 || len(rest) != 0 {
			t.Fatalf("decoded %d records and left %d bytes", len(records), len(rest))
		}
		for _, got := range []Record{records[0], records[1], Inner(records[2])} {
			if got.IsNull() || !bytes.Equal(got.Key(), key) || !bytes.Equal(got.Value(), value) {
				t.Fatalf("got %q and %q", got.Key(), got.Value())
			}
		}
	})
}

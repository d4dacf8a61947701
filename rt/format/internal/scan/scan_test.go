package scan

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func checkKernels(t *testing.T, text []byte, from int, a, b byte) {
	t.Helper()
	want, wantSummary := []int32{-1}, Summary{ASCII: true}
	for i := from; i < len(text); i++ {
		c := text[i]
		lineEnd := c == '\r' || c == '\n'
		if lineEnd {
			wantSummary.LineEnds++
		}
		if lineEnd || c == a || c == b {
			want = append(want, int32(i))
		}
		wantSummary.ASCII = wantSummary.ASCII && c < 128
	}
	for i, k := range kernels {
		got, summary := marksWith(k, []int32{-1}, text, from, a, b)
		if !slices.Equal(got, want) || summary != wantSummary {
			t.Fatalf("kernel %d on %q from %d: got %v %+v, want %v %+v", i, text, from, got, summary, want, wantSummary)
		}
	}
}

func TestKernelsAtEveryDensity(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 2000 {
		text := bytes.Repeat([]byte{'x'}, random.IntN(400)+round%100/99*3*chunk)
		density := random.IntN(65)
		for i := range text {
			if random.IntN(64) < density {
				text[i] = ",\"\r\n"[random.IntN(4)]
			}
		}
		if len(text) > 0 && round%2 == 0 {
			text[random.IntN(len(text))] = 0xc3
		}
		checkKernels(t, text, random.IntN(70), ',', '"')
	}
}

func FuzzKernels(f *testing.F) {
	f.Add(bytes.Repeat([]byte("a,b\xff\r\n\x00"), 30), uint8(1), byte(0), byte(0xff))
	f.Fuzz(func(t *testing.T, text []byte, from uint8, a, b byte) { checkKernels(t, text, int(from), a, b) })
}

func BenchmarkKernels(b *testing.B) {
	text := bytes.Repeat([]byte("1234567\tsomebody\t/a/longer/path/to/a/page\t12.5\t7\n"), 5000)
	for i, k := range kernels {
		b.Run(fmt.Sprint(i), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			var marks []int32
			for b.Loop() {
				marks, _ = marksWith(k, marks[:0], text, 0, '\t', '\t')
			}
		})
	}
}

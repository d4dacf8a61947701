package record_test

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/record"
	"github.com/pig2go/pig2go/rt/record/internal/decimal"
)

func batchOf(texts []string) *record.Fields {
	layout := record.Layout{Text: []byte{'\n'}, Rows: len(texts), Stride: 1}
	for _, text := range texts {
		layout.Before = append(layout.Before, int32(len(layout.Text)-1))
		layout.Text = append(layout.Text, text...)
		layout.End = append(layout.End, int32(len(layout.Text)))
		layout.Text = append(layout.Text, '7')
	}
	layout.Text = append(layout.Text, make([]byte, 8)...)[:len(layout.Text)]
	var b record.Fields
	b.Set(layout)
	return &b
}

var plainNumber = regexp.MustCompile(`^-?(\d+\.?\d*|\.\d+)$`)

func checkNumbers(t *testing.T, texts []string) {
	t.Helper()
	for i, x := range new(record.Numbers).Read(batchOf(texts), 0) {
		text := texts[i]
		if readable := decimal.HasKernel && len(text) <= 8 && plainNumber.MatchString(text); math.IsNaN(x) == readable {
			t.Fatalf("%q gave %v", text, x)
		}
		if math.IsNaN(x) {
			continue
		}
		double, _ := rt.ParseDouble(text)
		float, _ := rt.ParseFloat(text)
		long, _ := rt.ParseLong(text)
		integer, _ := rt.ParseInt(text)
		if math.Float64bits(x) != math.Float64bits(double) || math.Float32bits(float32(x)) != math.Float32bits(float) ||
			int64(x) != long || int32(x) != integer {
			t.Fatalf("%q gave %v, but the parsers give %v, %v, %v and %v", text, x, double, float, long, integer)
		}
	}
}

func TestNumbersAgreeWithTheParsers(t *testing.T) {
	const alphabet = "0123456789012345678901234567890123456789....---+e :/\x00\xb9\xff"
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		texts := make([]string, random.IntN(600))
		for i := range texts {
			for range random.IntN(11) {
				texts[i] += alphabet[random.IntN(len(alphabet)):][:1]
			}
		}
		checkNumbers(t, texts)
	}
}

func FuzzNumbers(f *testing.F) {
	f.Add("1,-2.5,.,-,,99999999,123456789,-.5,5.,1..2")
	f.Fuzz(func(t *testing.T, line string) { checkNumbers(t, strings.Split(line, ",")) })
}

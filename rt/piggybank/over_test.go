package piggybank_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/piggybank"
)

func TestOver(t *testing.T) {
	rows, _ := rt.ParseBag(nil, "{(10,a),(20,b),(20,b),(40,b)}")
	over := piggybank.NewOver()
	for call, want := range map[string]string{
		"count 1 2":            "(3,4,3,2)",
		"SUM(int)":             "(10,30,50,90)",
		"sum(bytearray) 1 1":   "(30.0,50.0,80.0,60.0)",
		"avg(bigdecimal) 1":    "(10,15,20,30)",
		"min(long) 0 -1":       "(10,20,20,40)",
		"max(chararray)":       "(10,20,20,40)",
		"sum(long) -2 3":       "(60,40,,)",
		"row_number":           "(1,2,3,4)",
		"first_value 1 0":      "(10,10,20,20)",
		"last_value 0 1":       "(20,20,40,40)",
		"lead":                 "(20,20,40,)",
		"lag -1 -1 2 none":     "(none,none,10,20)",
		"ntile -1 -1 3":        "(1,1,2,3)",
		"ntile -1 -1 10":       "(1,2,3,4)",
		"rank -1 -1 0":         "(1,2,2,4)",
		"dense_rank -1 -1 0":   "(1,2,2,3)",
		"percent_rank -1 -1 1": "(0.0" + strings.Repeat(",0.3333333333333333", 3) + ")",
		"cume_dist":            "(0.25,0.75,0.75,1.0)",
		"sum":                  `there is no window function "sum"; an aggregate needs its type, as in 'sum(long)'`,
		"count x":              `the number of rows before must be an int, but is "x"`,
		"rank -1 -1 2":         "the bag has no column 2; columns count from 0",
		"ntile":                "ntile needs a number of buckets from 1 up as the fifth argument",
	} {
		words := strings.Fields(call)
		var args []rt.Value
		for _, word := range words[1:] {
			args = append(args, rt.TextValue(word))
		}
		results, err := over.Exec(nil, rows, words[0], args...)
		var column rt.Tuple
		for _, result := range results {
			column = append(column, result...)
		}
		got := column.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s gives %s, want %s", call, got, want)
		}
	}
}

func TestWideFramesMatchPlainSums(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	over := piggybank.NewOver()
	for range 300 {
		rows := make(rt.Bag, random.IntN(200))
		for i := range rows {
			rows[i] = rt.Tuple{rt.LongValue(random.Int64N(1e9))}
		}
		before, after := max(random.IntN(80)-10, -1), max(random.IntN(80)-10, -1)
		results, err := over.Exec(nil, rows, "sum(long)", rt.IntValue(int32(before)), rt.IntValue(int32(after)))
		if err != nil {
			t.Fatal(err)
		}
		for i := range rows {
			var want int64
			for j := range rows {
				if (before < 0 || j >= i-before) && (after < 0 || j <= i+after) {
					want += rows[j][0].Long()
				}
			}
			if got := results[i][0].Long(); got != want {
				t.Fatalf("row %d of %d with the frame %d, %d gives %d, want %d", i, len(rows), before, after, got, want)
			}
		}
	}
}

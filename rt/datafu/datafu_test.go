package datafu

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pig2go/pig2go/rt"
)

func TestVarianceOfMergedParts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var parts [4]Variance // the first stays empty
	var sum, squares float64
	const count, far = 1000, 1e12
	for range count {
		x := float64(random.IntN(100))
		sum, squares = sum+x, squares+x*x
		parts[1+random.IntN(3)].Add(far + x)
	}
	var total Variance
	for _, i := range []int{1, 0, 3, 2} {
		total.Merge(&parts[i])
	}
	if got, want := total.Result().V, squares/count-sum*sum/count/count; math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPercentilesFallOnTheirRanks(t *testing.T) {
	q, err := NewStreamingQuantile("101")
	if err != nil {
		t.Fatal(err)
	}
	for n := 100; n > 0; n-- {
		q.Add(float64(n))
	}
	for i, got := range q.Result().V {
		if want := float64(max(i, 1)); got.Double() != want {
			t.Errorf("percentile %d: got %s, want %v", i, got, want)
		}
	}
}

func TestLargeBags(t *testing.T) {
	const size = 100_000
	bag := make(rt.Bag, size)
	for i := range bag {
		bag[i] = rt.Tuple{rt.IntValue(int32(i / 2))}
	}
	half := bag[:size/2]
	groups, _ := BagGroup(nil, bag, bag)
	for name, got := range map[string]int{
		"SetUnion":      len(SetUnion(nil, half, bag)),
		"SetIntersect":  2 * len(SetIntersect(nil, bag, half)),
		"SetDifference": 2 * len(SetDifference(nil, rt.Some(bag), rt.Some(half))),
		"CountEach":     len(CountEach{}.Exec(nil, bag)),
		"DistinctBy":    len(DistinctBy{fields: []int{0}}.Exec(nil, bag)),
		"BagGroup":      len(groups),
	} {
		if got != size/2 {
			t.Errorf("%s: got %d, want %d", name, got, size/2)
		}
	}
	if _, err := UnorderedPairs(nil, rt.Some(bag)); err == nil {
		t.Error("UnorderedPairs took a bag past its limit")
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestWrongArgumentsOfDefine(t *testing.T) {
	for i, err := range []error{
		errorOf(NewQuantile()), errorOf(NewQuantile("NaN")), errorOf(NewQuantile("2.5")), errorOf(NewQuantile("1000000")),
		errorOf(NewSessionize("30")), errorOf(NewMD5("octal")), errorOf(NewSHA("2")), errorOf(NewCoalesce("loose")),
		errorOf(NewDistinctBy(0, -1)), errorOf(NewEnumerate(1, 2)),
	} {
		if err == nil {
			t.Errorf("constructor %d gave no error", i)
		}
	}
}

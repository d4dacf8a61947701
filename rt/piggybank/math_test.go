package piggybank_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/piggybank"
)

// answer is what a call gave, and the text that it should print as.
type answer struct {
	got  any
	want string
}

func checkAnswers(t *testing.T, answers []answer) {
	t.Helper()
	for i, a := range answers {
		if got := fmt.Sprint(a.got); got != a.want {
			t.Errorf("case %d gives %s, want %s", i, got, a.want)
		}
	}
}

func TestMathAnswers(t *testing.T) {
	checkAnswers(t, []answer{
		{piggybank.Pow(1, math.Inf(1)), "NaN"}, {piggybank.Pow(2, -2), "0.25"},
		{piggybank.Hypot(20, 21), "29"}, {piggybank.Hypot(0, 1e300), "1e+300"}, {piggybank.Remainder(-8, 0.5), "-0"},
		{piggybank.ToDegrees(2.5), "143.2394487827058"}, {piggybank.ToRadians(180), "3.141592653589793"},
		{piggybank.DoubleSignum(-1e-12), "-1"}, {piggybank.FloatSignum(0), "0"}, {piggybank.Rint(2.5), "2"},
		{piggybank.IntMax(rt.Opt[int32]{}, rt.Some[int32](-4)), "{-4 true}"},
		{piggybank.DoubleMin(math.NaN(), 1), "NaN"},
		{piggybank.LongMax(rt.Opt[int64]{}, rt.Opt[int64]{}).Ok, "false"},
		{piggybank.DoubleGetExponent(0), "-1023"}, {piggybank.FloatGetExponent(8.5), "3"}, {piggybank.Scalb(3, 4), "48"},
		{piggybank.DoubleUlp(1), "2.220446049250313e-16"}, {piggybank.DoubleUlp(0), "5e-324"},
		{piggybank.FloatUlp(-1), "1.1920929e-07"}, {piggybank.FloatUlp(0), "1e-45"},
		{piggybank.FloatNextAfter(1, 1+1e-12), "1.0000001"}, {piggybank.DoubleNextUp(1), "1.0000000000000002"},
	})
}

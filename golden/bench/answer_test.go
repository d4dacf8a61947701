package main

import (
	"strings"
	"testing"
)

func TestAnswersMatch(t *testing.T) {
	const rows = "a\t1\t0.5\nb\t2\t12000000.0"
	for _, test := range []struct {
		name, other   string
		ordered, want bool
	}{
		{"another spelling", "a\t1\t0.50\nb\t2\t1.2E7", true, true},
		{"another order", "b\t2\t1.2E7\na\t1\t0.5", false, true},
		{"another order where it counts", "b\t2\t1.2E7\na\t1\t0.5", true, false},
		{"decimals in the wrong rows", "a\t1\t1.2E7\nb\t2\t0.5", false, false},
		{"another field", "a\t1\t0.5\nb\t3\t1.2E7", false, false},
		{"a missing row", "a\t1\t0.5", false, false},
	} {
		sum := func(text string) (a answer) {
			for line := range strings.SplitSeq(text, "\n") {
				a.addRow([]byte(line), test.ordered)
			}
			return a
		}
		if got := sum(rows).matches(sum(test.other)); got != test.want {
			t.Errorf("%s: matches is %v", test.name, got)
		}
	}
}

package param

import (
	"slices"
	"testing"
)

func TestGivenValuesStayText(t *testing.T) {
	const value = "`exit 1` C:\\temp it's \"$other\"\t"
	values, err := Resolve([]Definition{
		{Name: "base", Required: true, Quoted: true},
		{Name: "out", Value: `${base}/\u0041`, Quoted: true},
	}, Given{Pairs: []string{"base=weaker"}, Values: map[string]string{"base": value}})
	if err != nil {
		t.Fatal(err)
	}
	if got := values.Text("${out}"); got != value+"/A" {
		t.Errorf("in a string it is %q", got)
	}
	if got := values.Command("${base}"); got != value {
		t.Errorf("in a command it is %q", got)
	}
	if got := values.Words("-r ${base}/x"); !slices.Equal(got, []string{"-r", value + "/x"}) {
		t.Errorf("as words it is %q", got)
	}
}

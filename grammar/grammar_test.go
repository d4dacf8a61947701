package grammar

import (
	"bytes"
	"os"
	"testing"
)

// ANTLR falls back on adaptive prediction for each decision that one token does not settle.
func TestGrammarIsLL1(t *testing.T) {
	code, err := os.ReadFile("pig_parser.go")
	if err != nil {
		t.Fatal(err)
	}
	if n := bytes.Count(code, []byte("AdaptivePredict")); n > 0 {
		t.Errorf("%d decisions of the parser need more than one token; PigParser.g4 says why none may", n)
	}
}

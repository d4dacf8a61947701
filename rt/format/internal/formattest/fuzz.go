package formattest

import (
	"strings"
	"testing"

	"github.com/pig2go/pig2go/rt/record"
)

// FuzzContainer requires that no file crashes a loader. It starts from the named fixtures.
func FuzzContainer(f *testing.F, create func() Container, fixtures ...string) {
	for _, name := range fixtures {
		f.Add(Fixture(name))
	}
	f.Fuzz(func(t *testing.T, content string) {
		if _, _, err := ReadPieces(create(), record.Request{}, Whole, content); err != nil && strings.Contains(err.Error(), "runtime error") {
			t.Fatal(err)
		}
	})
}

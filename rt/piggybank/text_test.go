package piggybank

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/regex"
)

// orRefused gives the result of a call, or "refused" if it failed.
func orRefused(result any, err error) any {
	if err != nil {
		return "refused"
	}
	return result
}

func TestTextFunctions(t *testing.T) {
	sc, file := new(rt.Scratch), filepath.Join(t.TempDir(), "keys.txt")
	if err := os.WriteFile(file, []byte("ann\r\n7"), 0o600); err != nil {
		t.Fatal(err)
	}
	replacements := rt.Some(rt.NewMap([]rt.Entry[rt.Value]{
		{Key: "c.t", Value: rt.Some(rt.TextValue("pig"))}, {Key: `(\d)`, Value: rt.Some(rt.TextValue("<$1>"))},
	}))
	for i, c := range []struct{ got, want any }{
		{Length("añ😀"), int32(4)},
		{Reverse(sc, "añ😀b"), "b😀ña"},
		{orRefused(Stuff(sc, "añb日c", 3, 1, rt.Some("é"))), "añbéc"},
		{orRefused(Stuff(sc, "abc", 1, 99, rt.Opt[string]{})), "a"},
		{orRefused(StuffAtFractions(sc, "abc", 1.9, 0, rt.Some("-"))), "a-bc"},
		{orRefused(Stuff(sc, "abc", 3, 0, rt.Some("-"))), "refused"},
		{HashFNV("😀"), int64(1418476972)},
		{HashFNVBucket("hello world", 100), int64(31)},
		{HashFNVBucket("a", 0), int64(1224750968)},
		{orRefused(RegexMatch("# ab12", regex.Compile(`[a-z]+\d+`))), int32(0)},
		{orRefused(new(ReplaceMulti).Exec(sc, nil, "1 cat", replacements)), rt.Some("<1> pig")},
		{orRefused(new(ReplaceMulti).Exec(sc, nil, "1 cat", rt.Opt[rt.Map[rt.Value]]{})), rt.Some("1 cat")},
		{orRefused(new(LookupInFiles).Exec(sc, nil, rt.IntValue(7), file)), rt.Some[int32](1)},
		{orRefused(new(LookupInFiles).Exec(sc, nil, rt.TextValue("ann"), file)), rt.Some[int32](1)},
		{orRefused(new(LookupInFiles).Exec(sc, nil, rt.TextValue("an"), file)), rt.Some[int32](0)},
		{orRefused(new(LookupInFiles).Exec(sc, nil, rt.TextValue("an"), file+"x")), "refused"},
	} {
		if c.got != c.want {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}

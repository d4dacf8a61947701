package csv

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pig2go/pig2go/rt"
	ft "github.com/pig2go/pig2go/rt/format/internal/formattest"
	"github.com/pig2go/pig2go/rt/record"
)

func TestLoad(t *testing.T) {
	multiline := []string{",", "yes_multiline"}
	for _, c := range []struct {
		args []string
		text string
		want []string
	}{
		{nil, "a,1,b\n,2,\n", []string{"a|1|b", "|2|"}},
		{nil, "\"\",2,\"\"\nshort\n\n", []string{"|2|", "short", ""}},
		{nil, `"Reed, Ann","2","say ""hi"""`, []string{`Reed, Ann|2|say "hi"`}},
		{nil, `"""start","end""",""""`, []string{`"start|end"|"`}},
		{nil, `5" nail,"tail\",a""b`, []string{`5" nail|tail\|a""b`}},
		{nil, `a, "b,c","d"e"f,g`, []string{`a| b,c|de"f|g`}},
		{nil, "1,\"never closed, so\r\n2,b\n3,\"", []string{"1|never closed, so", "2|b", "3|"}},
		{multiline, "1,\"two\n\nlines\",x\n2,\"dos\r\n\"\"break\r\"\r\n3", []string{"1|two\n\nlines|x", "2|dos\n\"break\n", "3"}},
		{multiline, "1,\"open\r\nto the end\r\n", []string{"1|open\nto the end"}},
		{[]string{";"}, "1,5;\"a;b\"\n", []string{"1,5|a;b"}},
		{[]string{"§"}, "£§\"a§b\"§\"£\"\n", []string{"£|a§b|£"}},
		{[]string{",", "YES_MULTILINE", "UNIX", "SKIP_INPUT_HEADER"}, "\"h\n\",n\nh,n\n", []string{"h|n"}},
		{[]string{",", "NO_MULTILINE", "UNIX", "SKIP_INPUT_HEADER"}, "h,n\nh,n\n", []string{"h|n"}},
	} {
		ft.Expect(t, ft.Must(NewExcel(c.args...)), ft.Declare("a, b, c"), c.text, c.want...)
	}
	ft.Expect(t, ft.Must(NewLoader()), ft.Declare("a, b, c"), ",3,\n\"\",4,\"\"\n\n", "|3|∅", "|4|", "∅")
}

func TestLinesCountBreaksInFields(t *testing.T) {
	got := ft.Load(t, ft.Must(NewExcel(",", "YES_MULTILINE")), ft.Declare("a"), "\"a\r\n\nb\"\nc\n")
	if !slices.Equal(got.Lines, []int64{0, 3}) {
		t.Errorf("got lines %v", got.Lines)
	}
}

// Load fails unless fields, which may come as a grid, agree with values, which never do.
func TestGridAgreesWithTheFieldByFieldParser(t *testing.T) {
	fields := []string{"", "a", "é", `""`, `"b"`, `"c,d"`, `"é""é"`, `""""`, `"e"f`, `"e""f"g`, "\"\xc3\"\"\"", `5"`, ` "g,"`, "\"h\ni\"", `"j"k"`}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 600 {
		var text string
		choices, lineEnd := fields[:min(9+round%10, len(fields))], []string{"\n", "\r\n"}[round/10%2]
		pick := func() string { return choices[random.IntN(len(choices))] }
		for range 1 + random.IntN(4) {
			text += pick() + "," + pick() + "," + pick() + lineEnd
		}
		for _, request := range []string{"a, b, c", "a, b"} {
			for _, loader := range []record.ValueLoader{ft.Must(NewLoader()), ft.Must(NewExcel()), ft.Must(NewExcel(",", "YES_MULTILINE"))} {
				if got := ft.Load(t, loader, ft.Declare(request), text); got.Err != nil || len(got.Rows) == 0 {
					t.Fatalf("%q gives %q, %v", text, got.Rows, got.Err)
				}
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	if _, err := NewExcel(",", "NO_MULTILINE", "UNIX", "SKIP_HEADER"); err == nil || !strings.Contains(err.Error(), "'SKIP_HEADER'") {
		t.Errorf("got %v", err)
	}
	err := ft.Load(t, ft.Must(NewExcel()), ft.Declare("a, b"), "x;1\ny;2\n").Err
	if err == nil || !strings.Contains(err.Error(), "CSVExcelStorage(';')") {
		t.Errorf("got %v", err)
	}
}

func TestStore(t *testing.T) {
	ft.ExpectStored(t, ft.Must(NewExcel()), "", "\"a,b\",\"5\"\" nail\",,,\"(1,2)\",x\ny,1.0E10\n",
		ft.Row("a,b", `5" nail`, nil, "", rt.TupleValue(ft.Row(1, 2)), "x\ny", 1e10))
	for ends, want := range map[string]string{
		"WINDOWS": "\"a\r\nb\r\nc\",\r\n", "UNIX": "\"a\nb\nc\",\n", "NOCHANGE": "\"a\nb\r\nc\",\n",
	} {
		ft.ExpectStored(t, ft.Must(NewExcel(",", "YES_MULTILINE", ends)), "", want, ft.Row("a\nb\r\nc", nil))
	}
	header := ft.Must(NewExcel(";", "NO_MULTILINE", "UNIX", "WRITE_OUTPUT_HEADER"))
	ft.ExpectStored(t, header, "a::k, n", "a::k;n\nx,y;1\nz;2\n", ft.Row("x,y", 1), ft.Row("z", 2))
	ft.ExpectStored(t, header, "a::k, n", "")
}

func FuzzLoad(f *testing.F) {
	f.Add("a,\"b\"\"\r\n\", \"c\"d\n\"", "x\"y")
	f.Fuzz(func(t *testing.T, text, other string) {
		request := ft.Declare("a, b")
		request.TrustSeparator = true
		multiline := ft.Must(NewExcel(",", "YES_MULTILINE"))
		ft.Load(t, ft.Must(NewLoader()), request, text)
		ft.Load(t, ft.Must(NewExcel("§")), request, text)
		ft.Load(t, multiline, request, text)
		stored := ft.Must(ft.Store(multiline, "", ft.Row(text, other)))["part"]
		ft.Expect(t, multiline, request, stored, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text+"|"+other))
	})
}

func BenchmarkQuoted(b *testing.B) {
	ft.Benchmark(b, ft.Must(NewExcel()), ft.Declare("a, b, c, d, e"),
		"1234567,\"somebody\",\"Reed, Ann\",12.5,\"a longer note\"\n7654321,\"nobody\",\"Bo\",7,\"say \"\"hi\"\"\"\n")
}

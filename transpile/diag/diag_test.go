package diag

import (
	"strings"
	"testing"
)

func spanOf(file *File, text string) Span {
	start := strings.Index(file.Text, text)
	return file.Span(start, start+len(text))
}

func TestRender(t *testing.T) {
	script := NewFile("report.pig", "a = LOAD 'é';\nb = top(a);\n")
	library := NewFile("lib.pig", "\t$r = ORDER $rel BY byts;")
	at := spanOf(library, "byts")
	at.Via = &Frame{What: `in the macro "top", called`, At: spanOf(script, "b = top(a);")}

	var list List
	for range 2 {
		list.Errorf(at, "no field %q", "byts").DidYouMean("byts", []string{"user", "bytes"}).Notef(spanOf(script, ";"), "loaded here")
	}
	list.Warnf(Span{}, "no place \x1b")
	want := `lib.pig:1:21: error: no field "byts"
   1 | 	$r = ORDER $rel BY byts;
     | 	                   ^^^^ did you mean "bytes"?
report.pig:2:1: note: in the macro "top", called here
   2 | b = top(a);
     | ^^^^^^^^^^^
report.pig:1:13: note: loaded here
   1 | a = LOAD 'é';
     |             ^
warning: no place �`
	if got := list.Err().Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got, want := at.Position(), "lib.pig:1 (from report.pig:2)"; got != want {
		t.Errorf("Position() = %q, want %q", got, want)
	}
}

func TestLongLineIsCutAroundTheSpan(t *testing.T) {
	file := NewFile("a.pig", strings.Repeat("x", 5000)+"HERE"+strings.Repeat("y", 5000))
	lines := strings.Split((&Diagnostic{Span: spanOf(file, "HERE")}).Render(), "\n")
	if len(lines[1]) > 200 || strings.Index(lines[1], "HERE") != strings.Index(lines[2], "^^^^") {
		t.Errorf("got\n%s\n%s", lines[1], lines[2])
	}
}

func TestWarningsAreNotErrors(t *testing.T) {
	var list List
	list.Warnf(Span{}, "careful")
	if list.Err() != nil || (*List)(nil).HasErrors() {
		t.Error("a list without errors reports one")
	}
}

func TestSuggest(t *testing.T) {
	candidates := []string{"UPPER", "salary", "bytes", "id"}
	for name, want := range map[string]string{
		"upper": "UPPER", "sallary": "salary", "byets": "bytes", "ID": "id", "x": "", "price": "", "bytes": "",
	} {
		if got := Suggest(name, candidates); got != want {
			t.Errorf("Suggest(%q) = %q, want %q", name, got, want)
		}
	}
}

package gocode

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dave/jennifer/jen"
)

func TestExpressions(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{All(), "true"},
		{All("a", "true", "a && b"), "a && b"},
		{All("a", "false"), "false"},
		{All("a || b", "c"), "(a || b) && c"},
		{All(`s == " || "`, "f(a || b)"), `s == " || " && f(a || b)`},
		{Any("false"), "false"},
		{Any("a && b", "c || a && b"), "a && b || c"},
		{Any("a", "true"), "true"},
		{Not("true"), "false"},
		{Not("!a.Ok"), "a.Ok"},
		{Not("!a && b"), "!(!a && b)"},
		{Not(Not("a < b")), "(a < b)"},
		{Operand("f(a, b)"), "f(a, b)"},
		{Operand(`"a b"`), `"a b"`},
		{Operand("-a"), "(-a)"},
		{Printable("a\nb\xff"), "a b?"},
		{Exported("a::by_user"), "AByUser"},
		{Exported("$2"), "Field2"},
		{Unexported("URL"), "url"},
		{Unexported("_"), "field"},
	} {
		if c.got != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}

func TestNamesShadowNothing(t *testing.T) {
	file := NewNames("rt")
	first, second := file.Inner(), file.Inner()
	got := []string{file.New("type"), file.New("len"), first.New("rt"), first.New("a_b"), first.New("aB"), second.New("aB"), file.New("aB")}
	if want := "type2 len2 rt2 aB aB2 aB aB3"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestBlocksDeclareOnlyWhatIsRead(t *testing.T) {
	for want, fill := range map[string]func(*Block){
		`use("a", x.b)`: func(b *Block) {
			b.Var("a", "int")
			b.Let("a + 1", "b")
			b.Line(`use("a", x.b)`)
		},
		"use(a)": func(b *Block) {
			b.Assign("a", "a")
			b.Line("use(a)")
		},
		"a = call()": func(b *Block) {
			b.Define("call()", "b")
			b.Assign("b", "a")
		},
		"b := call() a = b use(b)": func(b *Block) {
			b.Define("call()", "b")
			b.Assign("b", "a")
			b.Line("use(b)")
		},
		"_ = call()": func(b *Block) { b.Define("call()", "a") },
		"_, ok := parse() use(ok)": func(b *Block) {
			b.Let("parse()", "a", "ok")
			b.Line("use(ok)")
		},
		"var a int _ = a if c { a = 1 }": func(b *Block) {
			b.Var("a", "int")
			b.Open("if c").Body.Assign("1", "a")
		},
		"for range rows { n++ }":       func(b *Block) { b.Range("rows", "_", "row").Body.Line("n++") },
		"for i := range rows { f(i) }": func(b *Block) { b.Range("rows", "i", "row").Body.Line("f(i)") },
		"_, rest = next(rest)":         func(b *Block) { b.Take("next(rest)", "a", "rest") },
		"a := math.Pi use(a)": func(b *Block) {
			later := b.Later()
			b.Line("use(a)")
			later.Let(Qual("math", "Pi"), "a")
		},
	} {
		var b Block
		fill(&b)
		source := fmt.Sprintf("%#v", jen.Func().Id("f").Params().Block(b.Code()...))
		if got := strings.Join(strings.Fields(source), " "); got != "func f() { "+want+" }" {
			t.Errorf("got %s, want the body %s", got, want)
		}
	}
}

package random

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// term is an expression with its type.
type term struct {
	text string
	pigType
}

// scope is what an expression can be made from.
type scope []term

var literals = map[string][]string{
	"int":        {"0", "1", "2", "-1", "2147483647"},
	"long":       {"0L", "1L", "3L", "-5000000000L"},
	"float":      {"0.0F", "0.5F", "2.0F"},
	"double":     {"0.0", "-0.0", "1.0", "2.5"},
	"chararray":  {"''", "'a'", "'1'", "'É'", "'a b'"},
	"bytearray":  {"'2'"},
	"boolean":    {"true", "false"},
	"datetime":   {"ToDate(0L)", "ToDate('2020-02-29T12:00:00.000Z')"},
	"biginteger": {"0BI", "2BI"},
	"bigdecimal": {"0BD", "1.50BD"},
}

// In a form, <T> is an expression of the type being made, <S> one of a simple type, the same
// throughout the form, and <int> and the like one of that type.
var (
	anyForms    = []string{"(<boolean> ? <T> : <T>)", "(<boolean> ? null : <T>)", "(CASE <int> WHEN 1 THEN <T> WHEN <int> THEN <T> END)", "(CASE WHEN <boolean> THEN <T> ELSE <T> END)"}
	numberForms = []string{"(<T> + <T>)", "(<T> - <int>)", "(<T> * <T>)", "(<T> / <T>)", "(- <T>)"}
	forms       = map[string][]string{
		"int": append([]string{
			"(<int> % <int>)", "((int)<double>)", "((int)<long>)", "((int)<chararray>)", "((int)<bytearray>)", "ABS(<int>)", "(<int> + (<boolean> ? 1 : 0))", "INDEXOF(<chararray>, 'a', 0)", "GetHour(<datetime>)",
		}, numberForms...),
		"long":       append([]string{"(<long> % <int>)", "((long)<int>)", "((long)<bytearray>)", "SIZE(<chararray>)", "ROUND(<double>)", "ToUnixTime(<datetime>)"}, numberForms...),
		"float":      append([]string{"((float)<double>)", "((float)<int>)", "((float)<bytearray>)"}, numberForms...),
		"double":     append([]string{"((double)<float>)", "((double)<chararray>)", "((double)<bytearray>)", "((double)<bigdecimal>)", "FLOOR(<double>)"}, numberForms...),
		"biginteger": append([]string{"(<T> % <T>)", "((biginteger)<long>)", "((biginteger)<bytearray>)"}, numberForms...),
		"bigdecimal": append([]string{"((bigdecimal)<int>)", "((bigdecimal)<chararray>)"}, numberForms...),
		"datetime":   {"AddDuration(<datetime>, 'P1D')", "ToDate((long)<int>)"},
		"chararray": {
			"CONCAT(<T>, <T>)", "UPPER(<T>)", "TRIM(<T>)", "SUBSTRING(<T>, 0, <int>)", "REPLACE(<T>, 'a', 'xy')", "REGEX_EXTRACT(<T>, '(\\\\w) ', 1)",
			"((chararray)<int>)", "((chararray)<bytearray>)", "((chararray)<bytearray>)", "((chararray)<boolean>)", "ToString(<datetime>, 'yyyy HH')", "SPRINTF('%s.', <T>)",
		},
		"boolean": {
			"(<S> == <S>)", "(<S> != <S>)", "(<S> IS NULL)", "(<S> IS NOT NULL)", "(<S> IN (<S>, <S>))", "(<int> < <long>)", "(<double> >= <int>)", "(<chararray> <= <chararray>)",
			"(<datetime> > <datetime>)", "(<bigdecimal> > <biginteger>)", "(<T> AND <T>)", "(<T> AND <T>)", "(<T> OR <T>)", "(<T> OR <T>)", "(NOT <T>)",
			"(<chararray> MATCHES 'a.*')", "STARTSWITH(<chararray>, <chararray>)", "((boolean)<bytearray>)", "(<bytearray> == '1')", "(<bytearray> < <bytearray>)",
			"(TOTUPLE(<S>, 1) == TOTUPLE(<S>, 1))",
		},
	}
	hole = regexp.MustCompile(`<\w+>`)
)

// aggregates gives, for the type of a bag's field, functions and the types of their results.
var aggregates = map[string]map[string]string{
	"int":        {"SUM": "long", "AVG": "double", "MIN": "int", "MAX": "int"},
	"long":       {"SUM": "long", "MIN": "long", "MAX": "long"},
	"float":      {"MIN": "float", "MAX": "float"},
	"double":     {"SUM": "double", "AVG": "double", "MIN": "double", "MAX": "double"},
	"bytearray":  {"SUM": "double", "MAX": "double"},
	"chararray":  {"MIN": "chararray", "MAX": "chararray"},
	"biginteger": {"SUM": "biginteger", "MAX": "biginteger"},
	"bigdecimal": {"SUM": "bigdecimal"},
}

// terms returns the fields, each by name or by position.
func (g *generator) terms(fields []field) []term {
	terms := make([]term, len(fields))
	for i, f := range fields {
		terms[i] = term{f.name, f.pigType}
		if f.name == "" || g.oneIn(6) {
			terms[i].text = fmt.Sprintf("$%d", i)
		}
	}
	return terms
}

// scopeOf returns terms with all that can be taken out of them, and sometimes the scalars.
func (g *generator) scopeOf(terms []term) scope {
	s := scope(slices.Clone(terms))
	for i := 0; i < len(s); i++ {
		s = append(s, g.parts(s[i])...)
	}
	if g.oneIn(2) {
		s = append(s, g.scalars...)
	}
	return s
}

func (g *generator) parts(t term) []term {
	var parts []term
	switch t.kind {
	case "map":
		parts = []term{{t.text + g.either("#'a'", "#'b'"), t.fields[0].pigType}, {"SIZE(" + t.text + ")", pigType{kind: "long"}}}
	case "tuple":
		for _, f := range g.terms(t.fields) {
			parts = append(parts, term{t.text + "." + f.text, f.pigType})
		}
	case "bag":
		parts = []term{{g.either("COUNT(", "COUNT_STAR(", "SIZE(") + t.text + ")", pigType{kind: "long"}}, {"IsEmpty(" + t.text + ")", pigType{kind: "boolean"}}}
		for _, f := range g.terms(t.fields) {
			if f.kind == "chararray" {
				parts = append(parts, term{"BagToString(" + t.text + "." + f.text + ")", f.pigType})
			}
			function := g.either("SUM", "AVG", "MIN", "MAX")
			if result := aggregates[f.kind][function]; result != "" {
				parts = append(parts, term{function + "(" + t.text + "." + f.text + ")", pigType{kind: result}})
			}
		}
	}
	return parts
}

func (s scope) where(keep func(term) bool) scope {
	return slices.DeleteFunc(slices.Clone(s), func(t term) bool { return !keep(t) })
}

func (s scope) ofType(name string) scope { return s.where(func(t term) bool { return t.kind == name }) }

// typeIn returns a simple type, mostly one of which s has values.
func (g *generator) typeIn(s scope) pigType {
	if typed := s.where(func(t term) bool { return t.simple() && t.kind != untyped.kind }); len(typed) > 0 && !g.oneIn(5) {
		return pick(g, typed).pigType
	}
	return g.simpleType()
}

// expr returns an expression of a simple type.
func (g *generator) expr(s scope, typeName string, depth int) string {
	known, raw := s.ofType(typeName), s.ofType(untyped.kind)
	switch {
	case depth > 0 && typeName != untyped.kind && (len(known) == 0 || !g.oneIn(3)):
		return g.compound(s, typeName, depth)
	case len(known) > 0 && !g.oneIn(5):
		return pick(g, known).text
	case typeName == untyped.kind:
	case len(raw) > 0 && !g.oneIn(3):
		return "((" + typeName + ")" + pick(g, raw).text + ")"
	case g.oneIn(10):
		return "((" + typeName + ")null)"
	}
	return pick(g, literals[typeName])
}

func (g *generator) compound(s scope, typeName string, depth int) string {
	form := pick(g, forms[typeName])
	if g.oneIn(6) {
		form = pick(g, anyForms)
	}
	form = strings.NewReplacer("<T>", "<"+typeName+">", "<S>", "<"+g.typeIn(s).kind+">").Replace(form)
	return hole.ReplaceAllStringFunc(form, func(name string) string { return g.expr(s, strings.Trim(name, "<>"), depth-1) })
}

// condition is mostly true, so that rows are left for later statements.
func (g *generator) condition(s scope) string {
	switch g.IntN(4) {
	case 0:
		return pick(g, s).text + " IS NOT NULL"
	case 1:
		return g.expr(s, "boolean", 2) + " OR " + pick(g, s).text + " IS NOT NULL"
	}
	return g.expr(s, "boolean", 1+g.IntN(2))
}

// value returns an expression of any type.
func (g *generator) value(s scope) term {
	switch g.IntN(8) {
	case 0, 1, 2:
		return pick(g, s)
	case 3, 4:
		return g.container(s)
	}
	t := g.typeIn(s)
	return term{g.expr(s, t.kind, 2), t}
}

// container returns an expression that builds, projects or chooses a tuple, bag or map.
func (g *generator) container(s scope) term {
	t, whole := g.typeIn(s), pick(g, s)
	a, b := g.expr(s, t.kind, 1), g.expr(s, t.kind, 0)
	one := []field{{"", t}}
	choices := []term{
		{"TOTUPLE(" + a + ", " + whole.text + ")", pigType{"tuple", []field{{"", t}, {"", whole.pigType}}}},
		{"TOBAG(" + a + ", " + b + ")", pigType{"bag", one}},
		{"TOMAP('a', " + a + ", 'c', " + b + ")", pigType{"map", one}},
		{"TOKENIZE(" + g.expr(s, "chararray", 1) + ")", pigType{"bag", []field{{"", pigType{kind: "chararray"}}}}},
		{"(" + g.expr(s, "boolean", 1) + " ? " + whole.text + " : null)", whole.pigType},
	}
	for _, bag := range s.ofType("bag") {
		f := pick(g, g.terms(bag.fields))
		choices = append(choices, term{bag.text + "." + f.text, pigType{"bag", []field{{"", f.pigType}}}}, term{
			fmt.Sprintf(g.either("TOP(2, 0, %s)", "(IsEmpty(%s) ? null : %[1]s)"), bag.text), bag.pigType,
		})
	}
	for _, raw := range s.ofType(untyped.kind) {
		choices = append(choices, term{"((int)" + raw.text + " + " + raw.text + ")", pigType{kind: "int"}})
	}
	if !whole.simple() {
		loose := g.loosened(whole.pigType)
		choices = append(choices, term{"((" + loose.String() + ")" + whole.text + ")", loose})
	}
	return pick(g, append(choices, term{"STRSPLIT(" + g.expr(s, "chararray", 0) + ", ' ')", pigType{"tuple", []field{{"", untyped}, {"", untyped}}}}))
}

// loosened returns a type of the same shape to which t can be cast, with new names.
func (g *generator) loosened(t pigType) pigType {
	if wider, ok := map[string]string{"int": "long", "long": "chararray", "float": "double", "chararray": "int", "bytearray": "chararray"}[t.kind]; ok {
		return pigType{kind: wider}
	}
	t.fields = slices.Clone(t.fields)
	for i, f := range t.fields {
		t.fields[i] = field{g.name(), g.loosened(f.pigType)}
	}
	return t
}

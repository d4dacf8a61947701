package random

import (
	"fmt"
	"slices"
	"strings"
)

// generate returns the items of a GENERATE, the fields that they give, and how they multiply rows.
func (g *generator) generate(s scope, first ...term) (items string, fields []field, factor int) {
	var texts []string
	factor = 1
	for _, t := range append(first, some(g, 3, func() term { return g.value(s) })...) {
		results, text := []field{{"", t.pigType}}, t.text
		if !t.simple() && factor == 1 && g.oneIn(2) {
			results, text = slices.Clone(t.fields), "FLATTEN("+t.text+")"
			if t.kind == "map" {
				results = slices.Insert(results, 0, field{"", pigType{kind: "chararray"}})
			}
			factor = 3
		}
		names := make([]string, len(results))
		for i := range results {
			names[i] = g.name()
			results[i].name = names[i]
		}
		if text != t.text {
			names = []string{"(" + list(names) + ")"}
		}
		texts, fields = append(texts, text+" AS "+names[0]), append(fields, results...)
	}
	return list(texts), fields, factor
}

func (g *generator) foreach(in *relation) {
	items, fields, factor := g.generate(g.scopeOf(g.terms(in.fields)))
	g.define(relation{fields: fields, rows: in.rows * factor}, "FOREACH %s GENERATE %s", in.alias, items)
}

// block writes a FOREACH with nested statements, after a GROUP if its input has no bag.
func (g *generator) block(in *relation) {
	bags := g.scopeOf(g.terms(in.fields)).ofType("bag")
	if len(bags) == 0 {
		g.group(in)
		in = g.relations[len(g.relations)-1]
		in.read, bags = true, scope(g.terms(in.fields)).ofType("bag")
	}
	var body strings.Builder
	var assigned []term
	assign := func(t term) term {
		name := g.name()
		fmt.Fprintf(&body, "  %s = %s;\n", name, t.text)
		return term{name, t.pigType}
	}
	if t := g.simpleType(); g.oneIn(3) {
		assigned = append(assigned, assign(term{g.expr(g.scopeOf(g.terms(in.fields)), t.kind, 1), t}))
	}
	bag := assign(pick(g, bags))
	made := []term{bag}
	for range 1 + g.IntN(3) {
		if g.oneIn(4) {
			bag = pick(g, made)
		}
		bag = assign(g.nested(bag, assigned))
		made = append(made, bag)
	}
	s := g.scopeOf(slices.Concat(g.terms(in.fields[:1]), assigned, made[1:]))
	if g.oneIn(2) {
		s = s.where(term.simple)
	}
	items, fields, factor := g.generate(s, pick(g, append(g.parts(bag), bag)))
	g.define(relation{fields: fields, rows: in.rows * factor}, "FOREACH %s {\n%s  GENERATE %s;\n}", in.alias, body.String(), items)
}

// nested returns an operator on a bag, which may read the outer values.
func (g *generator) nested(bag term, outer []term) term {
	members := g.terms(bag.fields)
	s := g.scopeOf(slices.Concat(members, outer))
	switch g.IntN(8) {
	case 0, 1:
		return term{"FILTER " + bag.text + " BY " + g.condition(s), bag.pigType}
	case 2:
		return term{"ORDER " + bag.text + " BY " + g.sortKeys(members), bag.pigType}
	case 3:
		return term{fmt.Sprintf("LIMIT %s %d", bag.text, g.IntN(4)), bag.pigType}
	case 4:
		return term{"DISTINCT " + bag.text, bag.pigType}
	case 5:
		f := pick(g, members)
		return term{"DISTINCT " + bag.text + "." + f.text, pigType{"bag", []field{{"", f.pigType}}}}
	case 6:
		if len(members) < 3 && g.inputRows == fewRows {
			return term{"CROSS " + bag.text + ", " + bag.text, pigType{"bag", nameless(slices.Concat(bag.fields, bag.fields))}}
		}
	}
	items, fields, _ := g.generate(s)
	return term{"FOREACH " + bag.text + " GENERATE " + items, pigType{"bag", fields}}
}

func nameless(fields []field) []field {
	fields = slices.Clone(fields)
	for i := range fields {
		fields[i].name = ""
	}
	return fields
}

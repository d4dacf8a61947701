package random

import (
	"fmt"
	"slices"
)

// operators each write the statements for one operator. The usual ones are there twice.
var operators = []func(*generator, *relation){
	(*generator).foreach, (*generator).foreach, (*generator).block, (*generator).block, (*generator).filter, (*generator).filter,
	(*generator).group, (*generator).aggregate, (*generator).aggregate, (*generator).cogroup, (*generator).join, (*generator).join,
	(*generator).cross, (*generator).union, (*generator).unionOnSchema, (*generator).split, (*generator).distinct,
	(*generator).order, (*generator).limit, (*generator).rank, (*generator).cube, (*generator).scalar, (*generator).keepAll,
	(*generator).project,
}

// maxRows bounds what a JOIN or CROSS may give.
const maxRows = 1500

func (g *generator) scopeIn(r *relation) scope { return g.scopeOf(g.terms(r.fields)) }

func (g *generator) filter(in *relation) {
	g.define(*in, "FILTER %s BY %s", in.alias, g.condition(g.scopeIn(in)))
}

// project writes a FOREACH with a star or a range.
func (g *generator) project(in *relation) {
	// A JOIN of one alias with itself has each name twice.
	if !in.open && in.fields[len(in.fields)-1].name == "" {
		in = g.renamed(in)
	}
	shape, from, items := *in, g.IntN(len(in.fields)), "*"
	if from > 0 {
		items = fmt.Sprintf("$%d ..", from)
	}
	first := field{g.name(), g.simpleType()}
	value := g.expr(g.scopeIn(in), first.kind, 1) + " AS " + first.name
	if in.open {
		first = field{"", untyped}
	}
	shape.fields = slices.Concat([]field{first}, in.fields[from:])
	g.define(shape, "FOREACH %s GENERATE %s, %s", in.alias, value, items)
}

func (g *generator) split(in *relation) {
	s := g.scopeIn(in)
	matching, rest := g.declare(*in), g.declare(*in)
	g.line("SPLIT %s INTO %s IF %s, %s %s;", in.alias, matching.alias, g.condition(s), rest.alias, g.either("OTHERWISE", "OTHERWISE ALL", "IF "+g.condition(s)))
}

func (g *generator) distinct(in *relation) { g.define(*in, "DISTINCT %s", in.alias) }

func (g *generator) limit(in *relation) { g.define(*in, "LIMIT %s %d", in.alias, g.IntN(10)) }

// keepAll writes an operator that could drop or refuse rows, and does not.
func (g *generator) keepAll(in *relation) {
	value := pick(g, g.scopeIn(in)).text
	g.line("ASSERT %s BY %s IS NULL OR %[2]s IS NOT NULL;", in.alias, value)
	g.define(*in, "SAMPLE %s 1.0", in.alias)
}

func (g *generator) sortKeys(fields []term) string {
	return list(some(g, 2, func() string { return pick(g, fields).text + g.either("", " DESC") }))
}

func (g *generator) order(in *relation) {
	g.define(*in, "ORDER %s BY %s", in.alias, g.sortKeys(g.terms(in.fields)))
	// Rows are compared in any order, so only a later operator shows a wrong one.
	pick(g, []func(*relation){g.limit, g.limit, g.rank, g.filter})(g.recent())
}

func (g *generator) rank(in *relation) {
	ranked := *in
	ranked.fields = slices.Concat([]field{{"", pigType{kind: "long"}}}, in.fields)
	if in.open {
		ranked.fields[0].pigType = untyped
	}
	keys := " BY " + g.sortKeys(g.terms(in.fields))
	g.define(ranked, "RANK %s%s", in.alias, g.either("", keys, keys+" DENSE"))
}

// bagOf is the field in which a GROUP has the rows of r.
func bagOf(r *relation) field { return field{r.alias, pigType{"bag", r.fields}} }

// declared returns r, or its leading fields under a schema if it has none.
func (g *generator) declared(r *relation) *relation {
	if !r.open {
		return r
	}
	return g.renamed(r)
}

// renamed returns a copy of r in which every field has a new name.
func (g *generator) renamed(r *relation) *relation {
	shape := relation{rows: r.rows}
	var items []string
	for _, t := range g.terms(r.fields) {
		name := g.name()
		items, shape.fields = append(items, t.text+" AS "+name), append(shape.fields, field{name, t.pigType})
	}
	renamed := g.define(shape, "FOREACH %s GENERATE %s", r.alias, list(items))
	renamed.read = true
	return renamed
}

func (g *generator) group(in *relation) {
	s := g.scopeIn(in)
	a, b := g.value(s), pick(g, s)
	by := pick(g, []term{
		{"ALL", pigType{kind: "chararray"}},
		{"BY " + a.text, a.pigType},
		{"BY " + b.text, b.pigType},
		{"BY (" + a.text + ", " + b.text + ")", pigType{"tuple", []field{{"", a.pigType}, {"", b.pigType}}}},
	})
	g.define(relation{fields: []field{{"group", by.pigType}, bagOf(in)}, rows: in.rows}, "GROUP %s %s", in.alias, by.text)
}

func (g *generator) aggregate(in *relation) {
	pick(g, []func(*relation){g.group, g.group, g.group, g.cogroup, g.cogroup, g.cube})(in)
	grouped := g.recent()
	items, fields, factor := g.generate(g.scopeIn(grouped).where(term.simple), g.terms(grouped.fields)[0])
	g.define(relation{fields: fields, rows: grouped.rows * factor}, "FOREACH %s GENERATE %s", grouped.alias, items)
}

// keys returns the type of a key, and an expression of that type for each input.
func (g *generator) keys(inputs []*relation) (pigType, []string) {
	raw := !slices.ContainsFunc(inputs, func(r *relation) bool { return len(scope(g.terms(r.fields)).ofType(untyped.kind)) == 0 })
	types := some(g, 2, func() field { return field{"", g.typeIn(g.scopeIn(inputs[0]))} })
	var keys []string
	for _, in := range inputs {
		var parts []string
		for _, t := range types {
			parts = append(parts, g.expr(g.scopeIn(in), t.kind, g.IntN(3)/2))
		}
		switch {
		case raw:
			keys = append(keys, pick(g, scope(g.terms(in.fields)).ofType(untyped.kind)).text)
		case len(parts) == 1:
			keys = append(keys, parts[0])
		default:
			keys = append(keys, "("+list(parts)+")")
		}
	}
	switch {
	case raw:
		return untyped, keys
	case len(types) == 1:
		return types[0].pigType, keys
	}
	return pigType{"tuple", types}, keys
}

func (g *generator) cogroup(in *relation) {
	left, right := in, g.other()
	if left == right {
		right = g.renamed(right)
	}
	key, keys := g.keys([]*relation{left, right})
	g.define(relation{fields: []field{{"group", key}, bagOf(left), bagOf(right)}, rows: left.rows + right.rows},
		"COGROUP %s BY %s%s, %s BY %s", left.alias, keys[0], g.either("", "", "", " INNER"), right.alias, keys[1])
}

// product is the shape of a JOIN or CROSS.
func product(inputs ...*relation) relation {
	shape := relation{rows: 1}
	for _, in := range inputs {
		shape.rows, shape.open = shape.rows*in.rows, shape.open || in.open
		for _, f := range in.fields {
			if f.name != "" {
				f.name = in.alias + "::" + f.name
			}
			shape.fields = append(shape.fields, f)
		}
	}
	if shape.open {
		shape.fields = slices.Repeat([]field{{"", untyped}}, len(shape.fields))
	} else if slices.Contains(inputs[1:], inputs[0]) || len(inputs) > 2 {
		shape.fields = nameless(shape.fields)
	}
	return shape
}

func (g *generator) join(in *relation) {
	inputs := []*relation{in, g.other()}
	side := g.either("", "", " LEFT", " RIGHT OUTER", " FULL")
	if side != "" {
		inputs = []*relation{g.declared(inputs[0]), g.declared(inputs[1])}
	} else if g.oneIn(3) {
		inputs = append(inputs, g.other())
	}
	shape := product(inputs...)
	if shape.rows > 2*maxRows {
		g.distinct(in)
		return
	}
	_, keys := g.keys(inputs)
	keys[0] += side
	for i, input := range inputs {
		keys[i] = input.alias + " BY " + keys[i]
	}
	g.define(shape, "JOIN %s%s", list(keys), g.either("", "", " USING 'skewed'", " PARALLEL 3"))
}

func (g *generator) cross(in *relation) {
	other := g.other()
	if shape := product(in, other); shape.rows <= maxRows {
		g.define(shape, "CROSS %s, %s", in.alias, other.alias)
		return
	}
	g.limit(in)
}

// union joins in to a relation of the same shape that is made from it.
func (g *generator) union(in *relation) {
	pick(g, []func(*relation){g.filter, g.distinct, g.limit, func(r *relation) { g.renamed(r) }})(in)
	other := g.relations[len(g.relations)-1]
	other.read = true
	shape := *in
	shape.rows *= 3
	if in.open {
		shape.fields = slices.Repeat([]field{{"", untyped}}, len(in.fields))
	}
	g.define(shape, "UNION %s, %s%s", in.alias, other.alias, g.either("", "", ", "+in.alias))
}

func (g *generator) unionOnSchema(in *relation) {
	left, right := g.renamed(in), g.renamed(g.other())
	g.define(relation{fields: slices.Concat(left.fields, right.fields), rows: left.rows + right.rows}, "UNION ONSCHEMA %s, %s", left.alias, right.alias)
}

func (g *generator) cube(in *relation) {
	s, text, number, measure := g.scopeIn(in), field{g.name(), pigType{kind: "chararray"}}, field{g.name(), pigType{kind: "int"}}, field{g.name(), g.simpleType()}
	facts := g.define(relation{}, "FOREACH %s GENERATE %s AS %s, %s AS %s, %s AS %s", in.alias,
		g.expr(s, "chararray", 1), text.name, g.expr(s, "int", 1), number.name, g.expr(s, measure.kind, 1), measure.name)
	facts.fields, facts.rows, facts.read = []field{text, number, measure}, in.rows, true
	fields := []field{{"group", pigType{"tuple", nameless(facts.fields[:2])}}, {"cube", pigType{"bag", nameless(facts.fields)}}}
	g.define(relation{fields: fields, rows: 4 * in.rows}, "CUBE %s BY %s(%s, %s)", facts.alias, g.either("CUBE", "ROLLUP"), text.name, number.name)
}

// scalar makes a relation of one row from in, and goes on with in.
func (g *generator) scalar(in *relation) {
	single := g.define(*in, "LIMIT %s 1", in.alias)
	if g.oneIn(2) {
		single = g.define(relation{fields: []field{{"group", pigType{kind: "chararray"}}, bagOf(in)}, rows: 1}, "GROUP %s ALL", in.alias)
	}
	value, name := g.value(g.scopeIn(single)), g.name()
	result := g.define(relation{fields: []field{{name, value.pigType}}, rows: 1}, "FOREACH %s GENERATE %s AS %s", single.alias, value.text, name)
	single.read = true
	// It is no input of later statements: after a GROUP its name would mean the bag.
	g.relations = g.relations[:len(g.relations)-1]
	scalar := term{fmt.Sprintf("%s.%s", result.alias, name), value.pigType}
	items, fields, factor := g.generate(g.scopeIn(in), scalar)
	g.define(relation{fields: fields, rows: in.rows * factor}, "FOREACH %s GENERATE %s", in.alias, items)
	if scalar.simple() {
		g.scalars = append(g.scalars, scalar)
	}
}

package check

import (
	"slices"

	"github.com/pig2go/pig2go/transpile/ast"
	"github.com/pig2go/pig2go/transpile/diag"
	"github.com/pig2go/pig2go/transpile/schema"
)

// forEach checks a FOREACH, and returns its rows and the scope of its block.
func (c *checker) forEach(op *ast.ForEach, outer *scope) (rows, *scope) {
	in := c.input(op.Input, outer)
	s := c.newScope(&in, outer)
	for _, step := range op.Block {
		s.assign(step)
	}
	fields, ok := s.generate(op.Items)
	if !ok || in.broken() {
		return brokenRows(), s
	}
	if !anySpread(fields) {
		c.checkDuplicates(fields)
	}
	c.project(&in, fields)
	return in, s
}

// assign checks one statement of a block, which adds a column to the row.
func (s *scope) assign(step ast.NestedAssign) {
	var v value
	if copied, ok := step.Op.(*ast.Copy); ok && copied.Input.Inline == nil {
		v = s.value(inputExpr(copied.Input))
	} else if step.Op != nil {
		v = subquery(s.operator(step.Op, s), step.At, false).named(step.Alias.Text)
	} else if v = s.value(step.Expr); v.projected {
		v = v.named(step.Alias.Text)
	}
	v.expr = s.computed(s.in, v.named(step.Alias.Typed())).expr
	if s.locals == nil {
		s.locals = map[string]value{}
	}
	s.locals[step.Alias.Text] = v
}

// types returns the types of the aliases that the block has defined.
func (s *scope) types() map[string]*schema.Type {
	types := map[string]*schema.Type{}
	for name, v := range s.locals {
		types[name] = v.typ
	}
	return types
}

// inputExpr returns the input of a nested operator as an expression.
func inputExpr(in ast.Input) ast.Expr {
	if in.Bag != nil {
		return in.Bag
	}
	return &ast.Field{Node: in.Node, Name: in.Alias.Typed(), Local: in.Alias.Text}
}

// bag checks the input of a nested operator.
func (s *scope) bag(in ast.Input) value {
	if in.Inline != nil {
		return subquery(s.operator(in.Inline, s), in.At, false)
	}
	if in.Last {
		s.diags.Errorf(in.At, "@ stands for a relation, but an operator in a FOREACH block reads a bag of the row")
		return invalid(in.At)
	}
	v := s.value(inputExpr(in))
	switch {
	case v.kind().Untyped():
		return s.convert(v, openBag)
	case v.valid() && v.kind() != schema.Bag:
		s.diags.Errorf(in.At, "an operator in a FOREACH block reads a bag, but this is %s", describe(v.typ))
		return invalid(in.At)
	}
	return v
}

// item is one item of GENERATE on its way to becoming fields.
type item struct {
	ast.GenerateItem
	fields []value
	// bag is set until a FLATTEN has its Unnest.
	bag *flattened
}

// generate returns the fields that GENERATE makes. If ok is false, a mistake has left them unknown.
func (s *scope) generate(list []ast.GenerateItem) (fields []value, ok bool) {
	positional := s.in.row.Open && !slices.ContainsFunc(list, func(it ast.GenerateItem) bool { return it.As != nil })
	items := make([]item, len(list))
	for i, source := range list {
		items[i] = s.item(source, positional)
	}
	// Everything is computed once for the input row, before any FLATTEN repeats that row.
	first := slices.IndexFunc(items, func(it item) bool { return it.bag != nil })
	for i := range items {
		it := &items[i]
		if it.bag == nil {
			it.fields = s.rename(it.fields, it.GenerateItem)
			for k, v := range it.fields {
				it.fields[k] = s.computed(s.in, v)
			}
		} else if i != first {
			it.bag.value = s.computed(s.in, it.bag.value)
		}
	}
	ok = true
	for _, it := range items {
		if it.bag != nil {
			it.fields = s.rename(s.flattenBag(it.bag, it.As), it.GenerateItem)
		}
		fields = append(fields, it.fields...)
		ok = ok && (allValid(it.fields...) || it.As != nil && len(it.fields) == len(it.As.Fields) && it.fields[0].name != "")
	}
	return fields, ok
}

func (s *scope) item(source ast.GenerateItem, positional bool) item {
	s.expectOf(source)
	it := item{GenerateItem: source, fields: s.expand(source.Expr)}
	if source.Flatten && len(it.fields) == 1 && !it.fields[0].spread {
		it.fields, it.bag = s.flatten(it.fields[0], source.As != nil, positional)
	}
	return it
}

// expectOf notes the type that an AS clause gives to a call, in case its class is missing.
func (s *scope) expectOf(source ast.GenerateItem) {
	if _, isCall := source.Expr.(*ast.Call); !isCall || source.As == nil {
		return
	}
	declared := s.declaredFields(source.As.Fields, true)
	switch {
	case source.Flatten:
		s.expected[source.Expr] = schema.BagOf(declared)
	case len(declared.Fields) == 1 && !declared.Fields[0].Type.Kind.Untyped():
		s.expected[source.Expr] = declared.Fields[0].Type
	}
}

// rename applies the AS clause of an item to its fields.
func (s *scope) rename(fields []value, source ast.GenerateItem) []value {
	if source.As == nil {
		return fields
	}
	declared := source.As.Fields
	if inner, ok := innerFields(source, len(fields)); ok {
		renamed := s.rename(fields, ast.GenerateItem{As: &ast.Schema{Node: source.As.Node, Fields: inner}})
		return prefixed(declared[0].Name.Text, renamed)
	}
	switch {
	case len(fields) == 1 && !fields[0].valid():
		fields = slices.Repeat(fields, len(declared))
	case anySpread(fields):
		fields = leadingFields(s.computed(s.in, s.splice(fields, source.At)), len(declared))
	case len(fields) != len(declared):
		s.wrongNameCount(fields, source)
		return []value{invalid(source.At)}
	}
	for i, field := range declared {
		if field.Type != nil {
			fields[i] = s.cast(fields[i].named(field.Name.Text), s.declared(field.Type, true), field.At)
		}
		fields[i] = fields[i].named(field.Name.Text)
		fields[i].at = field.At
	}
	return fields
}

// innerFields serves FLATTEN(x) AS name:(a, b), which declares x itself and not the fields that it gives.
func innerFields(source ast.GenerateItem, width int) ([]ast.FieldDecl, bool) {
	if !source.Flatten || len(source.As.Fields) != 1 || source.As.Fields[0].Type == nil {
		return nil, false
	}
	inner := source.As.Fields[0].Type.Fields
	return inner, width > 1 && len(inner) == width
}

func (s *scope) wrongNameCount(fields []value, source ast.GenerateItem) {
	d := s.diags.Errorf(source.As.At, "AS gives %s to %s", counted(len(source.As.Fields), "name"), counted(len(fields), "field"))
	if len(fields) == 1 && fields[0].kind().Container() && !source.Flatten {
		d.Suggestf("use FLATTEN to name what is inside the %s", fields[0].kind())
	} else {
		d.Notef(diag.Span{}, "the fields are %s", tupleType(fields))
	}
}

func leadingFields(tuple value, n int) []value {
	fields := make([]value, n)
	for i := range fields {
		fields[i] = fieldOf(tuple, i, tuple.at)
	}
	return fields
}

// checkDuplicates reports fields that share a name. A made-up name is dropped instead.
func (c *checker) checkDuplicates(fields []value) bool {
	ok := true
	owners := map[string]*value{}
	for i := range fields {
		field := &fields[i]
		owner := owners[field.name]
		switch {
		case field.name == "":
		case owner == nil:
			owners[field.name] = field
		case field.madeUp:
			field.name = ""
		case owner.madeUp:
			owner.name, owners[field.name] = "", field
		default:
			c.diags.Errorf(field.at, "two fields are named %q", field.name).Suggestf("give this one another name")
			field.name, ok = "", false
		}
	}
	return ok
}

package check

import (
	"github.com/pig2go/pig2go/transpile/ast"
	"github.com/pig2go/pig2go/transpile/plan"
	"github.com/pig2go/pig2go/transpile/schema"
)

// flattened is a bag whose members FLATTEN has yet to join to the row.
type flattened struct {
	value
	// oneField says that the bag stands for a value that the schema takes for a single field.
	oneField bool
	// hidesTypes says that the members have types, of which the script knows nothing.
	hidesTypes bool
}

// flatten returns the fields that FLATTEN makes of v, or else the bag whose members give them.
// With positional, no field of the result has a name that an unknown schema would lose.
func (s *scope) flatten(v value, renamed, positional bool) ([]value, *flattened) {
	switch v.kind() {
	case schema.Tuple:
		return s.flattenTuple(v), nil
	case schema.Bag:
		// Some builtins give typed members where Pig has none. Going from those to the types of AS spares boxing them.
		if cast, ok := v.expr.(*plan.Cast); ok && renamed && v.typ.Bare && hasTypedMembers(cast.Value.Type()) {
			return nil, &flattened{value: newValue(cast.Value, v.at), hidesTypes: true}
		}
		return nil, &flattened{value: v}
	case schema.Map:
		entry := schema.TupleOf(schema.Field{Name: "key", Type: textType}, schema.Field{Name: "value", Type: v.typ.Elem})
		entries := newValue(&plan.Entries{Typed: typed(schema.BagOf(entry)), Map: v.expr}, v.at)
		return nil, &flattened{value: entries.named(v.name)}
	case schema.Any:
		// The value may turn out to be a bag or a tuple. An untyped key of a GROUP is taken for a plain field.
		if !v.isNull() && v.name != "group" {
			members := newValue(&plan.Members{Typed: typed(openBag), Value: v.expr}, v.at)
			return nil, &flattened{value: members.named(v.name), oneField: !renamed && !positional}
		}
	}
	return []value{v}, nil
}

func hasTypedMembers(t *schema.Type) bool { return t.Kind == schema.Bag && !t.Elem.Open }

func (s *scope) flattenTuple(v value) []value {
	if v.typ.Open {
		v.spread = true
		return []value{v.named("")}
	}
	return madeUp(prefixed(v.prefix(), leadingFields(s.computed(s.in, v), len(v.typ.Fields))))
}

// flattenBag repeats the row for each member of a bag, and returns the member's fields.
func (s *scope) flattenBag(bag *flattened, as *ast.Schema) []value {
	members := s.unnest(s.in, bag.value, true)
	switch {
	case bag.oneField:
		return []value{members.field(0, bag.at).named(bag.name)}
	case bag.hidesTypes:
		return s.asUntyped(members.fields(bag.at), as)
	}
	fields := members.fields(bag.at)
	for i := range fields {
		fields[i].wholeRow = false // a null bag pads with a null member
	}
	return madeUp(prefixed(bag.prefix(), fields))
}

// asUntyped pads or cuts fields to fit as, and takes the type from each that as does not declare it to have.
func (s *scope) asUntyped(fields []value, as *ast.Schema) []value {
	result := make([]value, len(as.Fields))
	for i, field := range as.Fields {
		switch {
		case i >= len(fields):
			result[i] = null(anyType, field.At)
		case field.Type != nil && string(field.Type.Kind) == fields[i].kind().String():
			result[i] = fields[i]
		default:
			result[i] = s.convert(fields[i], anyType)
		}
	}
	return result
}

func madeUp(fields []value) []value {
	for i := range fields {
		fields[i].madeUp = true
	}
	return fields
}

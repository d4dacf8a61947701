package parquet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/format/internal/container"
)

// field is a part of a file's schema, in Pig's shapes.
type field struct {
	name string
	kind rt.Kind
	// def is the definition level from which the value is not null. A bag or map has members from the next level on.
	def uint8
	// rep is the repetition level of a bag's or map's members, or the highest that a leaf has.
	rep uint8
	// parts holds a tuple's fields, or the one tuple in a bag or map. That of a map is a key and a value.
	parts []*field
	// leaf is nil unless the field is a column, and column is then its place among them.
	leaf   *leaf
	column int
}

// schemaReader consumes the elements of a schema, which are listed depth first.
type schemaReader struct {
	rest    []format.SchemaElement
	columns int
}

func fieldsOf(elements []format.SchemaElement) (root *field, columns int) {
	r := schemaReader{rest: elements[1:]}
	root = &field{kind: rt.KindTuple}
	r.children(root, &elements[0], 0)
	return root, r.columns
}

func (r *schemaReader) children(group *field, element *format.SchemaElement, depth int) {
	if depth > rt.MaxDepth {
		container.Fail(fmt.Errorf("its schema nests more than %d levels, which is the limit", rt.MaxDepth))
	}
	var named []rt.Schema
	for range element.NumChildren.V {
		part := r.next(group.def, group.rep, depth+1)
		group.parts, named = append(group.parts, part), append(named, rt.Schema{Name: part.name})
	}
	if len(named) == 0 {
		container.Fail(container.Damaged("a group in its schema has no fields"))
	}
	for i, name := range container.Names(named, "val_") {
		group.parts[i].name = name
	}
}

// next reads one field. As in Pig, whatever is repeated is the tuple of a bag, or is put in one.
func (r *schemaReader) next(def, rep uint8, depth int) *field {
	element := &r.rest[0]
	r.rest = r.rest[1:]
	f := &field{name: element.Name, kind: rt.KindTuple, def: def, rep: rep}
	repeated := element.RepetitionType.V == format.Repeated
	if element.RepetitionType.V != format.Required {
		f.def++
	}
	if repeated {
		f.rep++
	}
	if element.NumChildren.V > 0 || !element.Type.Valid {
		r.children(f, element, depth)
		if !repeated {
			return collection(f, element)
		}
	} else {
		f.leaf, f.column = leafOf(element), r.columns
		f.kind = f.leaf.kind
		if r.columns++; !repeated {
			return f
		}
		f = &field{kind: rt.KindTuple, def: f.def, rep: f.rep, parts: []*field{f}}
	}
	f.name = container.Names([]rt.Schema{{Name: element.Name}}, "val_")[0]
	if f.parts[0].name == element.Name && f.parts[0].leaf != nil {
		f.parts[0].name = f.name
	}
	return &field{name: element.Name, kind: rt.KindBag, def: def, rep: f.rep, parts: []*field{f}}
}

// collection turns a group that is marked as a list or map into the bag or map that it stands for.
func collection(group *field, element *format.SchemaElement) *field {
	inner := *group.parts[0]
	if len(group.parts) != 1 || inner.kind != rt.KindBag || inner.def != group.def {
		return group
	}
	inner.name = group.name
	_, isList := element.LogicalType.Value.(*format.ListType)
	_, isMap := element.LogicalType.Value.(*format.MapType)
	switch {
	case isMap || converted(element, deprecated.Map, deprecated.MapKeyValue):
		if pair := inner.parts[0].parts; len(pair) == 2 && pair[0].leaf != nil {
			inner.kind = rt.KindMap
		}
		return &inner
	case isList || converted(element, deprecated.List):
		return &inner
	}
	return group
}

func converted(element *format.SchemaElement, choices ...deprecated.ConvertedType) bool {
	return element.ConvertedType.Valid && slices.Contains(choices, element.ConvertedType.V)
}

func (f *field) schema() rt.Schema {
	s := rt.Schema{Name: f.name, Kind: f.kind}
	if f.kind == rt.KindMap {
		s.Fields = []rt.Schema{f.parts[0].parts[1].schema()}
		s.Fields[0].Name = ""
		return s
	}
	for _, part := range f.parts {
		s.Fields = append(s.Fields, part.schema())
	}
	return s
}

// part finds a tuple's field by its name. With anyCase another case will do, since Hive writes names in lower case.
func (f *field) part(name string, anyCase bool) *field {
	i := slices.IndexFunc(f.parts, func(part *field) bool { return part.name == name })
	if i < 0 && anyCase {
		i = slices.IndexFunc(f.parts, func(part *field) bool { return strings.EqualFold(part.name, name) })
	}
	if i < 0 {
		return nil
	}
	return f.parts[i]
}

package emit

import (
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/schema"
)

// scalar describes a type with no parts. The word is what rt's functions call it, as in ParseLong.
type scalar struct{ word, goType, zero string }

var scalars = map[schema.Kind]scalar{
	schema.Boolean:    {"Bool", "bool", "false"},
	schema.Int:        {"Int", "int32", "int32(0)"},
	schema.Long:       {"Long", "int64", "int64(0)"},
	schema.Float:      {"Float", "float32", "float32(0)"},
	schema.Double:     {"Double", "float64", "float64(0)"},
	schema.Chararray:  {"Text", "string", `""`},
	schema.Bytearray:  {"Bytes", gof("rt.Bytes"), gof(`rt.Bytes("")`)},
	schema.DateTime:   {"Time", gof("time.Time"), gof("(time.Time{})")},
	schema.BigInteger: {"BigInt", gof("*big.Int"), gof("new(big.Int)")},
	schema.BigDecimal: {"Decimal", gof("rt.Decimal"), gof("(rt.Decimal{})")},
}

var (
	anyType     = schema.Of(schema.Any)
	booleanType = schema.Of(schema.Boolean)
	bytesType   = schema.Of(schema.Bytearray)
	longType    = schema.Of(schema.Long)
	textType    = schema.Of(schema.Chararray)
)

// word is what rt's functions call t, or the dynamic form of t if it has parts.
func word(t *schema.Type) string {
	switch t.Kind {
	case schema.Tuple:
		return "Tuple"
	case schema.Bag:
		return "Bag"
	case schema.Map:
		return "Map"
	case schema.Any:
		return "Value"
	}
	return scalars[t.Kind].word
}

func isScalar(t *schema.Type) bool { return scalars[t.Kind].word != "" }

// isDynamic reports whether a tuple, bag or map is held as an rt.Tuple, rt.Bag or rt.Map[rt.Value].
func isDynamic(t *schema.Type) bool {
	return t.Open || t.Elem != nil && (t.Elem.Open && t.Kind == schema.Bag || t.Elem.Kind == schema.Any)
}

// dynamicForm is the type of the same kind as t whose parts are unknown.
func dynamicForm(t *schema.Type) *schema.Type {
	switch t.Kind {
	case schema.Bag:
		return schema.BagOf(schema.OpenTuple())
	case schema.Map:
		return schema.MapOf(anyType)
	}
	return schema.OpenTuple()
}

// memberTypes are the types of the values that stand for one member of a bag: its fields, or the whole open tuple.
func memberTypes(member *schema.Type) []*schema.Type {
	if member.Open {
		return []*schema.Type{member}
	}
	return mapped(member.Fields, func(f schema.Field) *schema.Type { return f.Type })
}

// goType is the Go type of a value that is not null.
func (e *emitter) goType(t *schema.Type) string {
	switch {
	case isScalar(t):
		return scalars[t.Kind].goType
	case t.Kind == schema.Map:
		return gof("rt.Map[%s]", e.goType(t.Elem))
	case t.Kind == schema.Any || isDynamic(t):
		return gof("rt.%s", word(t))
	case t.Kind == schema.Bag:
		return "[]" + e.goType(t.Elem)
	}
	return e.structOf(t).name
}

// nullableType is the Go type of a value that may be null.
func (e *emitter) nullableType(t *schema.Type) string {
	if t.Kind == schema.Any {
		return e.goType(t)
	}
	return gof("rt.Opt[%s]", e.goType(t))
}

func (e *emitter) zero(t *schema.Type) string {
	switch {
	case isScalar(t):
		return scalars[t.Kind].zero
	case t.Kind == schema.Any || t.Kind == schema.Tuple && !t.Open:
		return "(" + e.goType(t) + "{})"
	}
	return e.goType(t) + "(nil)"
}

// goStruct is the Go form of a tuple. Tuples that differ only in their names share one.
type goStruct struct {
	name   string
	fields []string
}

func (e *emitter) structOf(t *schema.Type) *goStruct {
	key := shapeOf(t)
	if s := e.structs[key]; s != nil {
		return s
	}
	s, fieldNames := &goStruct{}, gocode.NewNames()
	var fields []jen.Code
	for i, field := range t.Fields {
		hint := field.Name[strings.LastIndex(field.Name, ":")+1:]
		if hint == "" {
			hint = strconv.Itoa(i)
		}
		s.fields = append(s.fields, fieldNames.NewExported(hint))
		fields = append(fields, jen.Id(s.fields[i]).Add(gocode.Expr(e.nullableType(field.Type))))
	}
	s.name = e.topLevelName(strings.Join(s.fields[:min(2, len(s.fields))], "") + "_tuple")
	e.structs[key] = s
	e.types = append(e.types, gocode.Comment(s.name+" is the tuple "+t.String()+"."), jen.Type().Id(s.name).Struct(fields...))
	return s
}

func shapeOf(t *schema.Type) string {
	shape := word(t)
	if t.Elem != nil {
		return shape + "[" + shapeOf(t.Elem) + "]"
	}
	if t.Kind == schema.Tuple && !t.Open {
		return shape + "(" + list(mapped(memberTypes(t), shapeOf)) + ")"
	}
	return shape
}

package rt

import "strings"

// Schema describes a field, or a whole row, to a format at run time.
//
// A row is a tuple. A bag has one field, its tuple, and a map has one, its value.
// A field with no declared type is a bytearray.
type Schema struct {
	Name   string
	Kind   Kind
	Fields []Schema
	// Open marks a tuple whose fields are unknown.
	Open bool
}

// Elem returns the tuple of a bag or the value of a map, untyped if the schema does not give it.
func (s Schema) Elem() Schema {
	switch {
	case len(s.Fields) > 0:
		return s.Fields[0]
	case s.Kind == KindBag:
		return Schema{Kind: KindTuple, Open: true}
	}
	return Schema{Kind: KindBytes}
}

// String returns the schema in Pig's syntax, such as "(id:int,tags:{(tag:chararray)})".
func (s Schema) String() string {
	if s.Name == "" {
		return s.typeText()
	}
	return s.Name + ":" + s.typeText()
}

func (s Schema) typeText() string {
	switch s.Kind {
	case KindTuple:
		fields := make([]string, len(s.Fields))
		for i, field := range s.Fields {
			fields[i] = field.String()
		}
		return "(" + strings.Join(fields, ",") + ")"
	case KindBag:
		return "{" + s.Elem().String() + "}"
	case KindMap:
		if value := s.Elem(); value.Kind != KindBytes && value.Kind != KindNull {
			return "map[" + value.typeText() + "]"
		}
		return "map[]"
	case KindNull:
		return KindBytes.String()
	default:
		return s.Kind.String()
	}
}

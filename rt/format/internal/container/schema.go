package container

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pig2go/pig2go/rt"
)

// Names makes the names of a tuple's fields fit Pig, Avro and Parquet alike: letters, digits and underscores, each
// name once. A field with no name gets stem and its position.
func Names(fields []rt.Schema, stem string) []string {
	names := make([]string, len(fields))
	taken := make(map[string]bool, len(fields))
	for i, field := range fields {
		name := strings.Map(func(r rune) rune {
			if 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' {
				return r
			}
			return '_'
		}, field.Name)
		if name == "" {
			name = stem + strconv.Itoa(i)
		} else if name[0] <= '9' {
			name = "f" + name
		}
		for taken[name] {
			name += "_"
		}
		names[i], taken[name] = name, true
	}
	return names
}

// Widest gives the kind that holds the values of both a and b, if there is one.
func Widest(a, b rt.Kind) (rt.Kind, bool) {
	numeric := func(k rt.Kind) bool { return rt.KindInt <= k && k <= rt.KindDouble }
	textual := func(k rt.Kind) bool { return k == rt.KindText || k == rt.KindBytes }
	return max(a, b), a == b || numeric(a) && numeric(b) || textual(a) && textual(b)
}

// Merge gives the schema that holds the values of both a and b. The fields of tuples are matched by name.
func Merge(a, b rt.Schema) (rt.Schema, error) {
	kind, ok := Widest(a.Kind, b.Kind)
	if !ok {
		return a, fmt.Errorf("it has %s where another file has %s", b, a)
	}
	a.Kind, a.Fields = kind, slices.Clone(a.Fields)
	if kind == rt.KindBag && len(a.Elem().Fields) == 1 && len(b.Elem().Fields) == 1 {
		// Each writer has its own name for the element of a list.
		element := b.Elem().Fields[0]
		element.Name = a.Elem().Fields[0].Name
		b.Fields = []rt.Schema{{Kind: rt.KindTuple, Fields: []rt.Schema{element}}}
	}
	for i, field := range b.Fields {
		if kind == rt.KindTuple && (i >= len(a.Fields) || a.Fields[i].Name != field.Name) {
			i = slices.IndexFunc(a.Fields, func(other rt.Schema) bool { return other.Name == field.Name })
		}
		if i < 0 || i >= len(a.Fields) {
			a.Fields = append(a.Fields, field)
			continue
		}
		var err error
		if a.Fields[i], err = Merge(a.Fields[i], field); err != nil {
			return a, err
		}
	}
	return a, nil
}

// RequireClosed refuses a schema that leaves the fields of a tuple unknown.
func RequireClosed(format string, s rt.Schema) error {
	var open func(rt.Schema) bool
	open = func(s rt.Schema) bool {
		return s.Kind == rt.KindTuple && len(s.Fields) == 0 || s.Kind == rt.KindBag && open(s.Elem()) || slices.ContainsFunc(s.Fields, open)
	}
	if len(s.Fields) == 0 {
		return fmt.Errorf("%s needs the schema of the rows; declare it with AS", format)
	}
	if i := slices.IndexFunc(s.Fields, open); i >= 0 {
		return fmt.Errorf("%s needs the fields of each tuple in %s; declare them with AS", format, s.Fields[i])
	}
	return nil
}

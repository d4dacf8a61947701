package emit

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/schema"
)

// literal returns the Go for plain data of rt, leaving out zero fields. Strings go through spell.
func literal(data any, spell func(field, s string) string) string {
	v := reflect.ValueOf(data)
	return typeName(v.Type()) + elements(v, "", spell)
}

func verbatim(_, s string) string { return quote(s) }

func typeName(t reflect.Type) string {
	switch {
	case t.PkgPath() != "":
		return gocode.Qual(t.PkgPath(), t.Name())
	case t.Kind() == reflect.Slice:
		return "[]" + typeName(t.Elem())
	}
	return t.Name()
}

// elements returns the Go for v where its type is implied.
func elements(v reflect.Value, field string, spell func(field, s string) string) string {
	var items []string
	switch v.Kind() {
	case reflect.String:
		return spell(field, v.String())
	case reflect.Slice:
		for i := range v.Len() {
			items = append(items, elements(v.Index(i), field, spell))
		}
		if v.Len() > 0 && v.Type().Elem().Kind() == reflect.Struct {
			return "{\n" + strings.Join(items, ",\n") + ",\n}"
		}
	case reflect.Struct:
		for i := range v.NumField() {
			part, name := v.Field(i), v.Type().Field(i).Name
			switch {
			case part.IsZero():
			case part.Kind() == reflect.Slice || part.Kind() == reflect.Struct:
				items = append(items, name+": "+typeName(part.Type())+elements(part, name, spell))
			default:
				items = append(items, name+": "+elements(part, name, spell))
			}
		}
	case reflect.Bool:
		return fmt.Sprint(v.Bool())
	default:
		return fmt.Sprintf("%d", v.Interface())
	}
	return "{" + list(items) + "}"
}

// runtimeSchema returns the Go for the rt.Schema of t, in Pig's syntax where that says it all.
func runtimeSchema(t *schema.Type) string {
	s := t.Runtime()
	if parsed, err := rt.ParseSchema(s.String()); err == nil && reflect.DeepEqual(parsed, s) {
		return gof("job.Must(rt.ParseSchema(%s))", quote(s.String()))
	}
	return literal(s, verbatim)
}

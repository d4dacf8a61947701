package emit

import (
	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/schema"
)

// value is a Pig value as Go expressions, which have no effects and may be repeated.
type value struct {
	typ *schema.Type
	// data is the value. It can be computed, to no purpose, when the value is null.
	data string
	// ok is the condition that the value is not null.
	ok string
	// nullable, if set, holds both: an rt.Opt, or an rt.Value for the kind Any.
	nullable string
	// constant says that Go would fold data, by rules that are not Java's.
	constant bool

	// isTrue and isFalse, if set, test a boolean more directly than data and ok do.
	isTrue, isFalse string
	// fields, if set, stand in for the data of a tuple that has not been built.
	fields []value
	// members, if set, stands in for the data of a bag that has not been built.
	members *members
	// load, if set, writes the code that reads a loaded field. Until then there is no value.
	load func() value
	// loaded, if set, is the field that a bytearray is.
	loaded *loadedField
}

// members is a way to loop over a bag.
type members struct {
	// each writes the loop. Unless padIf is "false", it runs once on zero values if that holds.
	each func(padIf string, body func(fields []value))
	// count is the number of members, if that is at hand.
	count string
	// costly says that each must be called at most once.
	costly bool
	// unbounded says that the members may not fit in memory.
	unbounded bool
}

func present(t *schema.Type, data string) value { return value{typ: t, data: data, ok: "true"} }

// fromNullable is the value in a Go expression of t's nullable type.
func fromNullable(t *schema.Type, expr string) value {
	if t.Kind == schema.Any {
		return value{typ: t, data: expr, ok: "!" + expr + ".IsNull()", nullable: expr}
	}
	return value{typ: t, data: expr + ".V", ok: expr + ".Ok", nullable: expr}
}

func (e *emitter) null(t *schema.Type) value {
	return value{typ: t, data: e.zero(t), ok: "false", constant: isScalar(t)}
}

// onlyWhen makes v null unless ok holds.
func (v value) onlyWhen(ok string) value {
	if ok == "true" {
		return v
	}
	v.ok, v.nullable, v.isTrue, v.isFalse, v.loaded = gocode.All(ok, v.ok), "", "", "", nil
	return v
}

func (v value) whenTrue() string {
	if v.isTrue != "" {
		return v.isTrue
	}
	return gocode.All(v.ok, v.data)
}

func (v value) whenFalse() string {
	if v.isFalse != "" {
		return v.isFalse
	}
	return gocode.All(v.ok, gocode.Not(v.data))
}

func threeValued(isTrue, isFalse string) value {
	return value{typ: booleanType, data: isTrue, ok: gocode.Any(isTrue, isFalse), isTrue: isTrue, isFalse: isFalse}
}

func allPresent(values ...value) string {
	return gocode.All(mapped(values, func(v value) string { return v.ok })...)
}

// built returns v with data, building the tuple or bag that it stands for.
func (e *emitter) built(v value) value {
	switch {
	case v.fields != nil:
		v.data, v.fields = e.let("tuple", e.structLiteral(v.typ, v.fields)), nil
	case v.members != nil:
		lazy := v
		v.members = nil
		v.data = e.collect("bag", e.goType(v.typ.Elem), func(add func(string)) {
			e.eachMember(lazy, false, func(fields []value) { add(e.member(v.typ.Elem, fields)) })
		})
		if isDynamic(v.typ) {
			v.data = gof("rt.Bag(%s)", v.data)
		}
	}
	return v
}

func (e *emitter) data(v value) string { return e.built(v).data }

func (e *emitter) member(t *schema.Type, fields []value) string {
	if t.Open {
		return e.orZero(fields[0])
	}
	return e.structLiteral(t, fields)
}

// orZero returns the data of v, or the zero value if v is null.
func (e *emitter) orZero(v value) string {
	if v.ok == "true" {
		return e.data(v)
	}
	name := e.variable("value", e.goType(v.typ))
	e.ifThen(v.ok, func() { e.block.Assign(e.data(v), name) })
	return name
}

func (e *emitter) structLiteral(t *schema.Type, fields []value) string {
	s := e.structOf(t)
	var items []string
	for i, field := range fields {
		if field.ok != "false" {
			items = append(items, s.fields[i]+": "+e.nullable(field))
		}
	}
	return s.name + "{" + list(items) + "}"
}

// nullable returns v as a Go expression of its nullable type.
func (e *emitter) nullable(v value) string {
	switch {
	case v.nullable != "":
		return v.nullable
	case v.ok == "false":
		return e.nullableType(v.typ) + "{}"
	case v.typ.Kind == schema.Any:
		return e.orZero(v)
	}
	return gof("%s{V: %s, Ok: %s}", e.nullableType(v.typ), e.data(v), v.ok)
}

// named puts v in variables, unless it is as cheap to repeat as they would be.
func (e *emitter) named(hint string, v value) value {
	if v.members != nil && v.members.costly {
		v = e.built(v)
	}
	switch {
	case v.fields != nil:
		v.fields = mapped(v.fields, func(field value) value { return e.named(hint, field) })
	case v.members != nil || v.constant:
	case v.nullable != "":
		if !gocode.Simple(v.nullable) {
			return fromNullable(v.typ, e.let(hint, v.nullable))
		}
		return v
	case !gocode.Simple(v.data):
		v.data = e.let(hint, v.data)
	}
	if !gocode.Simple(v.ok) {
		v.ok = e.let(hint+"_ok", v.ok)
	}
	v.isTrue, v.isFalse = "", ""
	return v
}

// variableOf hides a constant from Go's folding.
func (e *emitter) variableOf(v value) value {
	if v.constant {
		v.data, v.constant = e.let("constant", v.data), false
	}
	return v
}

// when is the value that compute gives if condition holds, and otherwise null.
func (e *emitter) when(condition, hint string, t *schema.Type, compute func() value) value {
	switch condition {
	case "true":
		return compute()
	case "false":
		return e.null(t)
	}
	result := e.variable(hint, e.nullableType(t))
	e.ifThen(condition, func() { e.block.Assign(e.nullable(compute()), result) })
	return fromNullable(t, result)
}

// either is the value of one of two computations.
func (e *emitter) either(condition string, t *schema.Type, compute, otherwise func() value) value {
	result := e.variable("choice", e.nullableType(t))
	e.ifElse(condition,
		func() { e.block.Assign(e.nullable(compute()), result) },
		func() { e.block.Assign(e.nullable(otherwise()), result) })
	return fromNullable(t, result)
}

func tupleOf(t *schema.Type, fields []value) value {
	return value{typ: t, ok: "true", fields: append([]value{}, fields...)}
}

// field is field i of a tuple, and null past its end.
func (e *emitter) field(tuple value, i int) value {
	switch {
	case tuple.typ.Open:
		return fromNullable(anyType, gof("%s.At(%d)", tuple.data, i)).onlyWhen(tuple.ok)
	case tuple.fields != nil:
		return tuple.fields[i].onlyWhen(tuple.ok)
	}
	return fromNullable(tuple.typ.Fields[i].Type, tuple.data+"."+e.structOf(tuple.typ).fields[i]).onlyWhen(tuple.ok)
}

// fieldsOf returns the values that stand for a tuple as a bag's member or a relation's row.
func (e *emitter) fieldsOf(tuple value) []value {
	if tuple.typ.Open {
		return []value{tuple}
	}
	fields := make([]value, len(tuple.typ.Fields))
	for i := range fields {
		fields[i] = e.field(tuple, i)
	}
	return fields
}

// memberOf is the inverse of fieldsOf.
func memberOf(t *schema.Type, fields []value) value {
	if t.Open {
		return fields[0]
	}
	return tupleOf(t, fields)
}

// sliceMembers loops over a Go slice, whose elements convert turns into members.
func (e *emitter) sliceMembers(slice, elementType string, convert func(element string) []value) *members {
	return &members{count: "len(" + slice + ")", each: func(padIf string, body func([]value)) {
		over := slice
		if padIf != "false" {
			over = e.let("members", slice)
			e.ifThen(padIf, func() { e.block.Assign(e.hoist("padding", gof("make([]%s, 1)", elementType)), over) })
		}
		e.each("member", over, func(element string) { body(convert(element)) })
	}}
}

func (e *emitter) membersOf(bag value) *members {
	if bag.members != nil {
		return bag.members
	}
	return e.sliceMembers(bag.data, e.goType(bag.typ.Elem), func(element string) []value {
		return e.fieldsOf(present(bag.typ.Elem, element))
	})
}

// eachMember loops over a bag. A null bag has no members, or with pad one whose fields are null.
func (e *emitter) eachMember(bag value, pad bool, body func(fields []value)) {
	if !pad || bag.ok == "true" {
		e.ifThen(bag.ok, func() { e.membersOf(bag).each("false", body) })
		return
	}
	e.membersOf(bag).each(gocode.Not(bag.ok), func(fields []value) {
		body(mapped(fields, func(field value) value { return field.onlyWhen(bag.ok) }))
	})
}

// entryValue is the value in an rt.Opt that came out of a map.
func entryValue(t *schema.Type, opt string) value {
	if t.Kind == schema.Any {
		return fromNullable(t, gof("rt.Unwrap(%s)", opt))
	}
	return fromNullable(t, opt)
}

// mapOf builds a map of the entries that fill adds.
func (e *emitter) mapOf(t *schema.Type, fill func(add func(key string, v value))) value {
	entryType := gof("rt.Entry[%s]", e.goType(t.Elem))
	entries := e.collect("entries", entryType, func(add func(string)) {
		fill(func(key string, v value) {
			if t.Elem.Kind == schema.Any {
				add(gof("rt.NewEntry(%s, %s)", key, e.nullable(v)))
			} else {
				add(gof("%s{Key: %s, Value: %s}", entryType, key, e.nullable(v)))
			}
		})
	})
	return present(t, e.let("byKey", gof("rt.NewMap(%s)", entries)))
}

func (e *emitter) eachEntry(m value, body func(key string, v value)) {
	e.each("entry", m.data, func(entry string) { body(entry+".Key", entryValue(m.typ.Elem, entry+".Value")) })
}

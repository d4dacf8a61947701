package emit

import (
	"slices"

	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/plan"
	"github.com/pig2go/pig2go/transpile/schema"
)

// appendTo writes buffer = function(buffer, argument).
func (e *emitter) appendTo(buffer, function, argument string) {
	e.block.Assign(gof("%s(%s, %s)", function, buffer, argument), buffer)
}

// encode appends v to a buffer, exactly.
func (e *emitter) encode(buffer string, v value) {
	if isScalar(v.typ) || v.typ.Kind == schema.Any {
		e.appendTo(buffer, gof("rt.Encode%s", word(v.typ)), e.nullable(v))
		return
	}
	if isDynamic(v.typ) {
		e.encode(buffer, e.box(v))
		return
	}
	v = e.named("parts", v)
	e.encode(buffer, present(booleanType, v.ok))
	e.ifThen(v.ok, func() {
		v.ok = "true"
		switch v.typ.Kind {
		case schema.Tuple:
			e.encodeAll(buffer, e.fieldsOf(v))
		case schema.Bag:
			e.appendTo(buffer, gof("rt.EncodeLen"), e.membersOf(v).count)
			e.eachMember(v, false, func(fields []value) { e.encodeAll(buffer, fields) })
		default:
			e.appendTo(buffer, gof("rt.EncodeLen"), "len("+v.data+")")
			e.eachEntry(v, func(key string, entry value) { e.encodeAll(buffer, []value{present(textType, key), entry}) })
		}
	})
}

func (e *emitter) encodeAll(buffer string, values []value) {
	for _, v := range values {
		e.encode(buffer, v)
	}
}

// reader is a variable with the encoded bytes that are still to be read.
type reader struct {
	name  string
	block *gocode.Block
}

func (e *emitter) newReader(bytes string) reader { return reader{e.let("data", bytes), e.block} }

// take reads one thing of the given Go type with call.
func (e *emitter) take(r reader, hint, goType, call string) string {
	name := e.fn.names.New(hint)
	if r.block == e.block {
		e.block.Take(call, name, r.name)
	} else {
		e.block.Var(name, goType)
		e.block.Assign(call, name, r.name)
	}
	return name
}

// decode reads what encode wrote. Its strings borrow the encoded bytes.
func (e *emitter) decode(r reader, hint string, t *schema.Type) value {
	switch {
	case isScalar(t):
		return fromNullable(t, e.take(r, hint, e.nullableType(t), gof("rt.Decode%s(%s)", word(t), r.name)))
	case t.Kind == schema.Any:
		return fromNullable(t, e.take(r, hint, e.goType(t), gof("rt.DecodeValue(%s, %s)", e.fn.scratch, r.name)))
	case isDynamic(t):
		dynamic := e.decode(r, hint, anyType)
		return present(t, gof("%s.%s()", dynamic.data, word(t))).onlyWhen(dynamic.ok)
	}
	return e.when(e.decode(r, hint+"_present", booleanType).data, hint, t, func() value {
		if t.Kind == schema.Tuple {
			return tupleOf(t, e.decodeMember(r, t))
		}
		count := e.take(r, "count", "int", gof("rt.DecodeLen(%s)", r.name))
		if t.Kind == schema.Bag {
			return e.lazyBag(t, func(body func([]value)) {
				e.loop("for range "+count, func() { body(e.decodeMember(r, t.Elem)) })
			})
		}
		return e.mapOf(t, func(add func(string, value)) {
			e.loop("for range "+count, func() { add(e.decode(r, "key", textType).data, e.decode(r, "value", t.Elem)) })
		})
	})
}

func (e *emitter) decodeMember(r reader, t *schema.Type) []value {
	return mapped(t.Fields, func(field schema.Field) value { return e.decode(r, field.Name, field.Type) })
}

func (e *emitter) decodeColumns(r reader, columns []*plan.Column) []value {
	return mapped(columns, func(column *plan.Column) value { return e.decode(r, column.Name, column.Type) })
}

// sortKey appends bytes that compare as v does, and are equal only for equal values.
func (e *emitter) sortKey(buffer string, v value) {
	switch {
	case isScalar(v.typ):
		e.appendTo(buffer, gof("rt.Key%s", word(v.typ)), e.nullable(v))
	case v.typ.Kind == schema.Tuple && !v.typ.Open:
		v = e.named("key", v)
		e.sortKey(buffer, present(booleanType, v.ok))
		e.ifThen(v.ok, func() {
			v.ok = "true"
			for _, field := range e.fieldsOf(v) {
				e.sortKey(buffer, field)
			}
		})
	default:
		e.appendTo(buffer, gof("rt.KeyValue"), e.nullable(e.box(v)))
	}
}

// sortKeys appends the keys of an ORDER or RANK, which are already computed.
func (e *emitter) sortKeys(buffer string, keys []plan.SortKey, values []value) {
	for i, key := range keys {
		start := e.let("start", "len("+buffer+")")
		e.sortKey(buffer, values[i])
		if key.Descending {
			e.line("rt.Descend(%s, %s)", buffer, start)
		}
	}
}

func (e *emitter) sortValues(keys []plan.SortKey) []value {
	return mapped(keys, func(key plan.SortKey) value { return e.operand(key.Value) })
}

// readableKeys reports whether equal keys of these types have one exact encoding, so that a hash key can
// be decoded. Otherwise, as for 1.0 and 1.00, the key is a sortKey and the value itself travels beside it.
func readableKeys(types []*schema.Type) bool {
	return !slices.ContainsFunc(types, func(t *schema.Type) bool {
		switch t.Kind {
		case schema.Tuple:
			return t.Open || !readableKeys(memberTypes(t)) || slices.ContainsFunc(memberTypes(t), isFloating)
		case schema.DateTime, schema.BigDecimal:
			return true
		}
		return !isScalar(t)
	})
}

// hashKey appends bytes that are equal only for equal keys.
func (e *emitter) hashKey(buffer string, keys []value) {
	readable := readableKeys(mapped(keys, func(v value) *schema.Type { return v.typ }))
	for _, key := range keys {
		switch {
		case !readable:
			e.sortKey(buffer, key)
		case isFloating(key.typ):
			e.encode(buffer, present(key.typ, gof("rt.Canonical%s(%s)", word(key.typ), key.data)).onlyWhen(key.ok))
		default:
			e.encode(buffer, key)
		}
	}
}

// matchable is the condition that keys can meet those of another input: no key or field of a key is null.
func (e *emitter) matchable(keys []value) string {
	ok := allPresent(keys...)
	for _, key := range keys {
		switch {
		case key.typ.Open:
			ok = gocode.All(ok, gof("!slices.ContainsFunc(%s, rt.Value.IsNull)", key.data))
		case key.typ.Kind == schema.Tuple:
			ok = gocode.All(ok, allPresent(e.fieldsOf(key)...))
		}
	}
	return ok
}

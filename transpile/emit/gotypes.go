package emit

import (
	"strings"

	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/schema"
	"github.com/pig2go/pig2go/transpile/signature"
)

// declared names a declaration in another package.
func (e *emitter) declared(path, name string) string {
	if path == e.options.ImportPath {
		return name
	}
	if !e.imported[path] {
		hint := path[strings.LastIndex(path, "/")+1:]
		alias := e.names.New(hint)
		e.importAs(path, alias, alias == hint && strings.HasPrefix(path, runtimePath))
	}
	return gocode.Qual(path, name)
}

// spell returns the Go for the type of a parameter or result.
func (e *emitter) spell(t *signature.GoType) string {
	switch {
	case t.Kind == signature.Compiled:
		return "*" + e.declared(t.Package, t.Name)
	case isDeclared(t):
		return e.declared(t.Package, t.Name)
	}
	switch t.Kind {
	case signature.Int:
		return "int"
	case signature.ByteList:
		return "[]byte"
	case signature.Pointer:
		return "*" + e.spell(t.Elem)
	case signature.Optional:
		return gof("rt.Opt[%s]", e.spell(t.Elem))
	case signature.Slice:
		return "[]" + e.spell(t.Elem)
	case signature.Seq:
		return gof("iter.Seq[%s]", e.spell(t.Elem))
	case signature.GoMap:
		return "map[string]" + e.spell(t.Elem)
	}
	return e.goType(t.Pig())
}

// isDeclared reports whether t is a named type of its own, other than those that stand for Pig's types.
func isDeclared(t *signature.GoType) bool {
	return t.Name != "" && t.Package != runtimePath && t.Package != "time" && t.Package != "math/big" && t.Package != "iter" ||
		t.Package == "time" && t.Kind != signature.Time
}

// converted returns expr, whose type is natural, as the type wanted.
func converted(expr, natural, wanted string) string {
	if natural == wanted {
		return expr
	}
	return gocode.Operand(wanted) + "(" + expr + ")"
}

// toGo returns v as the Go type t. Unless t is nullable, v is not null.
// With own, the result shares no memory with the job, so the callee may keep or change it.
func (e *emitter) toGo(v value, t *signature.GoType, own bool) string {
	switch t.Kind {
	case signature.Pointer:
		pointer := e.variable("pointer", e.spell(t))
		e.ifThen(v.ok, func() { e.block.Assign("&"+e.let("value", e.toGo(notNull(v), t.Elem, own)), pointer) })
		return pointer
	case signature.Optional:
		return e.toOptional(v, t, own)
	case signature.Value:
		return cloneIf(own, e.nullable(v))
	case signature.Struct:
		return e.toStruct(v, t, own)
	case signature.Slice:
		return e.toSlice(v, t, own)
	case signature.Seq:
		return e.toSeq(v, t, own)
	case signature.GoMap:
		m := e.let("byKey", gof("make(%s, len(%s))", e.spell(t), v.data))
		e.eachEntry(v, func(key string, entry value) {
			e.ifFits(entry, t.Elem, own, func(element string) { e.line("%s[strings.Clone(%s)] = %s", m, key, element) })
		})
		return m
	case signature.Compiled:
		return e.compiled(v, t)
	case signature.ByteList:
		if !own {
			return converted(gof("rt.BorrowBytes(string(%s))", v.data), "[]byte", e.spell(t))
		}
	}
	return converted(e.ownData(v, own && t.Kind != signature.ByteList), e.goType(v.typ), e.spell(t))
}

func notNull(v value) value {
	v.ok, v.nullable, v.isTrue, v.isFalse = "true", "", "", ""
	return v
}

func cloneIf(own bool, expr string) string {
	if own {
		return expr + ".Clone()"
	}
	return expr
}

func (e *emitter) ownData(v value, own bool) string {
	data := e.data(v)
	if !own || v.constant {
		return data
	}
	switch v.typ.Kind {
	case schema.Chararray:
		return gof("strings.Clone(%s)", data)
	case schema.Bytearray:
		return gof("rt.Bytes(strings.Clone(string(%s)))", data)
	case schema.BigInteger:
		return gof("new(big.Int).Set(%s)", data)
	case schema.Map:
		return gof("rt.CloneMap(%s)", data)
	}
	return cloneIf(!isScalar(v.typ), data)
}

// ifFits passes v to use as the Go type t, unless it is a null that t cannot hold.
func (e *emitter) ifFits(v value, t *signature.GoType, own bool, use func(expr string)) {
	if t.Nullable() {
		use(e.toGo(v, t, own))
		return
	}
	e.ifThen(v.ok, func() { use(e.toGo(notNull(v), t, own)) })
}

func (e *emitter) toOptional(v value, t *signature.GoType, own bool) string {
	if !own && e.spell(t) == e.nullableType(v.typ) {
		return e.nullable(v)
	}
	optional := e.variable("optional", e.spell(t))
	e.ifThen(v.ok, func() { e.block.Assign(gof("rt.Some(%s)", e.toGo(notNull(v), t.Elem, own)), optional) })
	return optional
}

// toStruct leaves the zero value in a field that cannot hold a null.
func (e *emitter) toStruct(v value, t *signature.GoType, own bool) string {
	s := e.variable(t.Name, e.spell(t))
	allocated := map[string]bool{}
	for i, field := range t.Fields {
		for _, through := range field.Through {
			if pointer := s + "." + strings.Join(through.Path, "."); !allocated[pointer] {
				allocated[pointer] = true
				e.line("%s = new(%s)", pointer, e.declared(through.Package, through.Name))
			}
		}
		target, fieldValue := s+"."+strings.Join(field.Path, "."), e.field(v, i)
		if field.AsInt {
			fieldValue = present(booleanType, fieldValue.data+" != 0").onlyWhen(fieldValue.ok)
		}
		if field.Convert == nil {
			e.ifFits(fieldValue, field.Type, own, func(expr string) { e.line("%s = %s", target, expr) })
		}
	}
	return s
}

// eachElement passes each member of a bag to use as the Go type t. It skips a null that t cannot hold.
func (e *emitter) eachElement(bag value, t *signature.GoType, own bool, use func(expr string)) {
	e.eachMember(bag, false, func(fields []value) {
		element := fields[0]
		if t.Pig().Kind == schema.Tuple {
			element = memberOf(bag.typ.Elem, fields)
		}
		e.ifFits(element, t, own, use)
	})
}

func (e *emitter) toSlice(bag value, t *signature.GoType, own bool) string {
	if !own {
		return e.collect("elements", e.spell(t.Elem), func(add func(string)) { e.eachElement(bag, t.Elem, own, add) })
	}
	slice := e.variable("elements", e.spell(t))
	e.eachElement(bag, t.Elem, own, func(element string) { e.block.Assign(gof("append(%s, %s)", slice, element), slice) })
	return slice
}

func (e *emitter) toSeq(bag value, t *signature.GoType, own bool) string {
	seq, yield := e.fn.names.New("elements"), e.fn.names.New("yield")
	statement := e.block.Let(gof("func(%s func(%s) bool)", yield, e.spell(t.Elem)), seq)
	statement.Body = &gocode.Block{}
	e.inside(statement.Body, false, func() {
		// Making the members may call other functions, after which the one that loops is to blame again.
		resume := func() {}
		if own && bag.members != nil && bag.members.costly && e.fn.hasWorker() {
			caller := e.let("caller", "w.At")
			resume = func() { e.line("w.At = %s", caller) }
		}
		e.eachElement(bag, t.Elem, own, func(element string) {
			resume()
			e.ifThen(gof("!%s(%s)", yield, element), func() { e.line("return") })
		})
		resume()
	})
	return seq
}

// compiled returns a pattern or format that is compiled once for each worker, or if it varies, once for each text.
func (e *emitter) compiled(v value, t *signature.GoType) string {
	compile := e.declared(t.Package, t.Compiler)
	if v.constant || e.isHoisted(v.data) {
		name := e.fn.names.New(t.Name)
		e.fn.setup.Let(gof("%s(%s)", compile, v.data), name)
		return name
	}
	return gof("%s.Get(%s, %s)", e.workerVariable(t.Name+"_memo", gof("rt.Memo[%s]", e.spell(t))), v.data, compile)
}

func (e *emitter) isHoisted(name string) bool {
	for _, hoisted := range e.fn.hoisted {
		if hoisted == name {
			return true
		}
	}
	return false
}

// fromGo returns the Pig value of expr, a variable or a part of one, which may hold its zero value.
// Unless trusted, its strings may be invalid UTF-8.
func (e *emitter) fromGo(expr string, t *signature.GoType, trusted bool) value {
	pig := t.Pig()
	switch t.Kind {
	case signature.Pointer:
		return e.when(expr+" != nil", "value", pig, func() value { return e.fromGo("(*"+expr+")", t.Elem, trusted) })
	case signature.Optional:
		if trusted && e.spell(t) == e.nullableType(pig) {
			return fromNullable(pig, expr)
		}
		return e.fromGo(expr+".V", t.Elem, trusted).onlyWhen(expr + ".Ok")
	case signature.Value:
		return fromNullable(pig, expr)
	case signature.BigInt:
		return present(pig, expr).onlyWhen(expr + " != nil")
	case signature.Struct:
		return tupleOf(pig, mapped(t.Fields, func(field signature.GoField) value { return e.fromField(expr, field, trusted) }))
	case signature.Slice, signature.Seq:
		return value{typ: pig, ok: "true", members: e.goMembers(expr, t, trusted)}
	case signature.GoMap:
		return e.mapOf(pig, func(add func(string, value)) {
			key, element := e.fn.names.New("key"), e.fn.names.New("element")
			e.inside(e.block.Range(expr, key, element).Body, true, func() {
				add(e.parse(key, textType, subject{name: "key"}).data, e.fromGo(element, t.Elem, trusted))
			})
		})
	case signature.Time:
		// A datetime has milliseconds, so anything finer must not tell two equal ones apart.
		if !trusted {
			return present(pig, e.let("instant", gof("%s.Truncate(time.Millisecond)", expr)))
		}
	case signature.String:
		if !trusted {
			return e.parse(converted(expr, e.spell(t), "string"), pig, subject{name: "text"})
		}
	}
	return present(pig, converted(expr, e.spell(t), e.goType(pig)))
}

// fromField is null where the way to the field leads through a nil pointer.
func (e *emitter) fromField(s string, field signature.GoField, trusted bool) value {
	reachable := gocode.All(mapped(field.Through, func(through signature.Unwrapped) string {
		return s + "." + strings.Join(through.Path, ".") + " != nil"
	})...)
	return e.when(reachable, field.Name, field.Pig(), func() value { return e.fromReachableField(s, field, trusted) })
}

func (e *emitter) fromReachableField(s string, field signature.GoField, trusted bool) value {
	expr := s + "." + strings.Join(field.Path, ".")
	if field.Convert != nil {
		expr = e.invoke(e.declared(field.Convert.Package, field.Convert.Name), []string{expr}, field.Convert.ReturnsError, field.Name, e.blamed)
		return e.fromGo(expr, field.Convert.Result, trusted)
	}
	v := e.fromGo(expr, field.Type, trusted)
	if field.AsInt {
		return present(field.Pig(), gof("rt.BoolToInt(%s)", v.data)).onlyWhen(v.ok)
	}
	return v
}

func (e *emitter) goMembers(expr string, t *signature.GoType, trusted bool) *members {
	site := e.blamed
	convert := func(element string) []value {
		e.blamed = site
		v := e.fromGo(element, t.Elem, trusted)
		if v.typ.Kind == schema.Tuple {
			return e.fieldsOf(v)
		}
		return []value{v}
	}
	elementType := e.spell(t.Elem)
	if t.Kind == signature.Slice {
		return e.sliceMembers(expr, elementType, convert)
	}
	return &members{costly: true, unbounded: true, each: func(padIf string, body func([]value)) {
		seq := e.let("members", expr)
		e.ifThen(padIf, func() {
			padding := e.hoist("padding", gof("slices.Values(make([]%s, 1))", elementType))
			e.block.Assign(converted(padding, gof("iter.Seq[%s]", elementType), e.spell(t)), seq)
		})
		e.ifThen(seq+" != nil", func() {
			if trusted {
				e.eachOf("member", seq, func(element string) { body(convert(element)) })
				return
			}
			// The user's iterator runs between rows, after other calls have taken the blame.
			element := e.fn.names.New("member")
			e.enter(site)
			e.inside(e.block.Range(seq, element).Body, false, func() {
				body(convert(element))
				e.enter(site)
			})
		})
	}}
}

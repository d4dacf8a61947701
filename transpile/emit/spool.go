package emit

import (
	"github.com/pig2go/pig2go/transpile/plan"
	"github.com/pig2go/pig2go/transpile/schema"
	"github.com/pig2go/pig2go/transpile/signature"
)

// kept is named for the column of an Extend. Nested plans keep to slices, as what they borrow must outlast their next row.
func (e *emitter) kept(n *plan.Extend, v value) value {
	if inStage := e.batch.flow.Consumers[n] != nil; inStage {
		return e.spooled(n.Column.Name, v, subject{span: n.Span, name: n.Alias})
	}
	return e.named(n.Column.Name, v)
}

// callOperands is exprs for the arguments of a call. A bag for an iter.Seq is not built: a builtin loops over it once,
// and a UDF, which may loop as it likes, gets its copies from a spool.
func (e *emitter) callOperands(x *plan.Call) []value {
	args := make([]value, len(x.Args))
	for i, arg := range x.Args {
		v, isSeq := e.expr(arg), parameter(x.Func.Call, i).Kind == signature.Seq
		switch {
		case isSeq && x.Func.Builtin && v.members != nil:
			args[i] = v
		case isSeq && ownsArguments(x.Func):
			args[i] = e.spooled("operand", v, subject{span: x.Span, name: x.Name})
		default:
			args[i] = e.named("operand", v)
		}
	}
	return args
}

// spooled is named, but keeps a bag that may not fit in memory in a spool, which lasts until the next row.
func (e *emitter) spooled(hint string, v value, about subject) value {
	if v.members == nil || !v.members.costly || !v.members.unbounded || !e.fn.hasWorker() {
		return e.named(hint, v)
	}
	spool := e.fn.names.New(hint + "_spool")
	e.fn.setup.Let(gof("exchange.NewSpool(b, %s)", e.site(about.span, about.name)), spool)
	e.line("%s.Reset()", spool)
	var sample []value
	e.eachMember(v, false, func(fields []value) {
		sample = fields
		buffer := e.let("encoded", spool+".Begin()")
		for _, field := range fields {
			if field.ok != "false" {
				e.encode(buffer, field)
			}
		}
		e.line("%s.Put(%s)", spool, buffer)
	})
	bag := e.lazyBag(v.typ, func(body func([]value)) {
		e.eachRecord(spool+".Rows()", func(cursor string) {
			body(e.decodeLike(e.newReader(cursor+".Value()"), v.typ.Elem, sample))
		})
	})
	bag.members.count, bag.members.costly, bag.members.unbounded = spool+".Len()", false, true
	return e.named(hint, bag.onlyWhen(v.ok))
}

// decodeLike reads a member of type t, but for the fields that were pruned from sample, and so are always null.
func (e *emitter) decodeLike(r reader, t *schema.Type, sample []value) []value {
	if t.Open {
		t = schema.TupleOf(schema.Field{Name: "member", Type: t})
	}
	fields := make([]value, len(t.Fields))
	for i, field := range t.Fields {
		if fields[i] = e.null(field.Type); sample != nil && sample[i].ok != "false" {
			fields[i] = e.decode(r, field.Name, field.Type)
		}
	}
	return fields
}

// derivedFrom makes v, a bag that has not been built, unbounded if the bag that its members come from is.
func (v value) derivedFrom(source value) value {
	v.members.unbounded = source.members != nil && source.members.unbounded
	return v
}

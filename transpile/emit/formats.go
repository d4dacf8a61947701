package emit

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pig2go/pig2go/rt/format/pigstorage"
	"github.com/pig2go/pig2go/rt/param"
	"github.com/pig2go/pig2go/transpile/plan"
	"github.com/pig2go/pig2go/transpile/schema"
)

// format declares the loader or storer of a USING clause.
func (e *emitter) format(n plan.Node, f *plan.Format, hint string) string {
	name := e.batch.names.New(n.From().Alias + hint)
	if f.Shape == plan.UserGo {
		e.userFormat(n, name, &f.Callee)
		return name
	}
	err := e.batch.names.New(name + "_err")
	e.block.Define(gof("%s(%s)", e.declared(f.Package, f.Constructor), list(mapped(f.Args, text))), name, err)
	e.failOn(err, e.siteOf(n))
	return name
}

// loading returns the word that picks between job's Fields and Values methods, and the request for the loader.
func (e *emitter) loading(n plan.Node, f *plan.Format, row plan.Row, declared *schema.Type) (shape, request string) {
	request = "Schema: " + runtimeSchema(declared)
	used := mapped(row.Columns, e.batch.flow.Wanted[n].Has)
	if !row.Open && slices.Contains(used, false) {
		request += ",\nUsed: " + literal(used, verbatim)
	}
	if load, ok := n.(*plan.Load); ok && load.Leading {
		request += ",\nLeading: true"
	}
	if load, ok := n.(*plan.Load); ok && len(load.Conditions) > 0 {
		request += ",\nConditions: " + literal(load.Conditions, func(_, s string) string { return text(s) })
	}
	if load, ok := n.(*plan.Load); ok && len(load.NullTested) > 0 {
		request += ",\nNullTested: " + literal(load.NullTested, verbatim)
	}
	shape = "Values"
	if loadsFields(f, row) {
		shape = "Fields"
	} else if declared.Holds(schema.DateTime) {
		request += ",\nZone: " + defaultZone()
	}
	return shape, gof("record.Request{\n%s,\n}", request)
}

func (e *emitter) declareLoad(n *plan.Load, name string) {
	declared := n.Schema
	if n.Leading {
		declared = schema.TupleOf(mapped(n.Row.Columns, func(c *plan.Column) schema.Field { return schema.Field{Type: c.Type} })...)
	}
	shape, request := e.loading(n, n.Format, n.Row, declared)
	if takesLocation(n.Format) {
		loader := e.locationFormat(n, &n.Format.Callee, n.Path)
		e.block.Let(gof("b.LoadRows(%s, %s.Name, %[2]s.Rows, %s)", e.siteOf(n), loader, request), name)
		return
	}
	loader := e.format(n, n.Format, "_loader")
	load := gof("b.Load%s(%s, %s, %d, %s, %s)", shape, e.siteOf(n), text(n.Path), n.Format.Moves, loader, request)
	if n.Format.StoredSchema != "" || n.Format.Shape != plan.UserGo && (n.Leading || n.Row.Open) {
		load += gof(".ExpectSchema(%s)", quote(n.Format.StoredSchema))
	}
	e.block.Let(load, name)
}

func (e *emitter) declareWrite(n *plan.Write, name string) {
	format, stored := n.Output.Format, n.Output.Relation.Schema
	switch {
	case n.Sample:
		headings := mapped(stored.Fields, func(field schema.Field) string {
			return quote(strings.TrimPrefix(field.Name+": "+field.Type.String(), ": "))
		})
		e.block.Let(gof("sample.NewTable(%s)", list(append([]string{quote(n.Alias)}, headings...))), name)
		e.batch.tail.Line(gof("j.Print(%s.String())", name))
	case format == nil:
		e.block.Let(gof("b.Dump(%s)", e.siteOf(n)), name)
	case takesLocation(format):
		e.block.Let(gof("b.StoreRows(%s, %s.Name, %[2]s.Take)", e.siteOf(n), e.locationFormat(n, &format.Callee, n.Output.Path)), name)
	default:
		method := "StoreValues"
		if format.Shape == plan.Fields {
			method = "StoreDelimited"
		}
		e.batch.storers[n] = e.format(n, format, "_storer")
		e.block.Let(gof("b.%s(%s, %s, %d, %s,\n%s)",
			method, e.siteOf(n), text(n.Output.Path), format.Moves, e.batch.storers[n], runtimeSchema(stored)), name)
	}
}

func (e *emitter) declareStream(n *plan.Stream, name string) {
	command := literal(n.Command, func(field, s string) string {
		if field == "Line" {
			return commandText(s)
		}
		return text(s)
	})
	e.batch.storers[n] = e.format(n, n.Serializer, "_serializer")
	deserializer := e.format(n, n.Deserializer, "_deserializer")
	shape, request := e.loading(n, n.Deserializer, n.Received, n.ReceivedSchema)
	e.block.Let(gof("b.Stream%s(%s, %s,\n%s, %s,\n%s, %s)",
		shape, e.siteOf(n), command, e.batch.storers[n], runtimeSchema(n.SentSchema), deserializer, request), name)
}

// delimiter returns the argument of append that adds a storer's delimiter. One known byte is much the cheapest.
func (e *emitter) delimiter(n plan.Node, f *plan.Format) string {
	if f.Package == runtimePath+"/format/pigstorage" && f.Constructor == "New" && !slices.ContainsFunc(f.Args, param.IsOpen) {
		if storage, err := pigstorage.New(f.Args...); err == nil && len(storage.Delimiter()) == 1 && storage.Delimiter()[0] < utf8.RuneSelf {
			return strconv.QuoteRune(rune(storage.Delimiter()[0]))
		}
	}
	return e.hoist("delimiter", e.batch.storers[n]+".Delimiter()") + "..."
}

package emit

import "github.com/pig2go/pig2go/transpile/plan"

// write hands a row to a STORE, DUMP or STREAM.
func (e *emitter) write(n plan.Node, row plan.Row, format *plan.Format) {
	sink := e.batch.operators[n]
	part := e.hoist("to_"+sink, sink+".Part(w)")
	fields := mapped(row.Columns, e.column)
	asValues := func() {
		if row.Open {
			e.line("%s.Write(%s)", part, e.orZero(fields[0]))
		} else {
			e.line("%s.Write(%s)", part, e.dynamicTuple(fields))
		}
	}
	needsValues := "false"
	switch write, isWrite := n.(*plan.Write); {
	case isWrite && write.Sample || format != nil && format.Shape != plan.Fields:
		needsValues = "true"
	case isWrite && e.isLibrary():
		needsValues = e.hoist("diverted", sink+".Diverted()")
	}
	e.ifElse(needsValues, asValues, func() { e.writeText(n, part, row, fields, format) })
}

func (e *emitter) writeText(n plan.Node, part string, row plan.Row, fields []value, format *plan.Format) {
	buffer := e.let("text", part+".Buf")
	if format == nil {
		e.appendConstant(buffer, "'('")
		e.appendRow(buffer, row, fields, "','")
		e.appendConstant(buffer, `")\n"...`)
	} else {
		e.appendRow(buffer, row, fields, e.delimiter(n, format))
		e.appendConstant(buffer, `'\n'`)
	}
	e.line("%s.Buf = %s", part, buffer)
	e.line("%s.EndRow()", part)
}

func (e *emitter) appendConstant(buffer, constant string) { e.appendTo(buffer, "append", constant) }

func (e *emitter) appendRow(buffer string, row plan.Row, fields []value, delimiter string) {
	if row.Open {
		tuple := e.orZero(fields[0])
		e.eachOf("i", "len("+tuple+")", func(i string) {
			e.ifThen(i+" > 0", func() { e.appendConstant(buffer, delimiter) })
			e.appendTo(buffer, gof("rt.AppendValue"), tuple+"["+i+"]")
		})
		return
	}
	for i, field := range fields {
		if i > 0 {
			e.appendConstant(buffer, delimiter)
		}
		e.ifThen(field.ok, func() {
			if !isScalar(field.typ) {
				field = e.box(notNull(field))
			}
			e.appendTo(buffer, gof("rt.Append%s", word(field.typ)), field.data)
		})
	}
}

package emit

import (
	"slices"

	"github.com/pig2go/pig2go/transpile/emit/internal/gocode"
	"github.com/pig2go/pig2go/transpile/plan"
)

// batchType is the Go type of the batches that a source gives.
func (e *emitter) batchType(n plan.Node) string {
	switch n := n.(type) {
	case *plan.Load:
		return loadedType(n.Format, n.Row)
	case *plan.Stream:
		return loadedType(n.Deserializer, n.Received)
	case *plan.Group:
		return gof("[]exchange.Group")
	case *plan.Join:
		return gof("[]exchange.Pair")
	case *plan.Aggregation, *plan.Distinct:
		return gof("[]exchange.Result[%s]", e.stateType(n))
	}
	return gof("*exchange.Rows")
}

func loadsFields(format *plan.Format, row plan.Row) bool {
	return format.Shape == plan.Fields && !row.Open
}

func loadedType(format *plan.Format, row plan.Row) string {
	if loadsFields(format, row) {
		return gof("*record.Fields")
	}
	return gof("*record.Values")
}

// read writes the loop over the batch named in, and body for each of its rows.
func (e *emitter) read(n plan.Node, body func()) {
	switch n := n.(type) {
	case *plan.Load:
		e.readLoaded(n, n.Format, n.Row, body)
	case *plan.Stream:
		e.readLoaded(n, n.Deserializer, n.Received, body)
	case *plan.Group:
		e.each("group", "in", func(group string) { e.readGroup(n, group, body) })
	case *plan.Join:
		e.each("pair", "in", func(pair string) {
			e.readJoined(n.Inputs[0], pair+".Left", n.Inputs[1].Preserved)
			e.readJoined(n.Inputs[1], pair+".Right", n.Inputs[0].Preserved)
			body()
		})
	case *plan.Aggregation:
		e.each("result", "in", func(result string) {
			e.readTotals(n, result)
			body()
		})
	case *plan.Distinct:
		e.each("result", "in", func(result string) {
			e.bindKeys(n.Row.Columns, result+".Key()", result+".Value()")
			body()
		})
	default:
		e.readRecords(n, body)
	}
}

func sortKeysOf(n plan.Node) []plan.SortKey {
	switch n := n.(type) {
	case *plan.Order:
		return n.Keys
	case *plan.Rank:
		return n.Keys
	}
	return nil
}

func (e *emitter) readRecords(n plan.Node, body func()) {
	i, record := e.fn.names.New("i"), e.fn.names.New("row")
	e.inside(e.block.Range("in.Records", i, record).Body, true, func() {
		e.bindSorted(sortKeysOf(n), e.carried(n), record)
		if rank, ok := n.(*plan.Rank); ok && len(rank.Keys) > 0 {
			e.bind(rank.Column, present(longType, e.let("rank", gof("in.Ranks[%s]", i))))
		} else if ok {
			e.bind(rank.Column, present(longType, e.let("rank", gof("in.Before + int64(%s) + 1", i))))
		}
		body()
	})
}

func (e *emitter) readJoined(in plan.JoinInput, record string, padded bool) {
	columns := in.Outputs
	if !padded {
		e.bindAll(columns, e.decodeJoined(in, record))
		return
	}
	names := mapped(columns, func(column *plan.Column) string { return e.variable(column.Name, e.nullableType(column.Type)) })
	e.ifThen("!"+record+".IsNull()", func() {
		for i, v := range e.decodeJoined(in, record) {
			e.block.Assign(e.nullable(v), names[i])
		}
	})
	for i, column := range columns {
		e.bind(column, fromNullable(column.Type, names[i]))
	}
}

// decodeJoined reads the outputs of one input of a join, from its record's key or else its value.
func (e *emitter) decodeJoined(in plan.JoinInput, record string) []value {
	var keys []value
	key, rest := e.newReader(record+".Key()"), e.newReader(record+".Value()")
	values := make([]value, len(in.Outputs))
	for i, output := range in.Outputs {
		at := keyHolding(in, in.Columns[i])
		if at < 0 {
			values[i] = e.decode(rest, output.Name, output.Type)
			continue
		}
		for len(keys) <= at {
			next := in.Keys[len(keys)]
			keys = append(keys, e.decode(key, hintFor(next), next.Type()))
		}
		values[i] = keys[at]
	}
	return values
}

// readGroup binds each bag to a loop over the group's records, so that it is built only where it must be.
func (e *emitter) readGroup(n *plan.Group, group string, body func()) {
	complete := "true"
	for i := range n.Inputs {
		in := &n.Inputs[i]
		count := gof("%s.Len(%d)", group, i)
		if in.Inner && len(n.Inputs) > 1 {
			complete = gocode.All(complete, count+" > 0")
		}
		bag := e.lazyBag(in.Bag.Type, func(body func([]value)) {
			e.eachRecord(gof("%s.Rows(%d)", group, i), func(cursor string) {
				body(e.decodeSent(e.valueReader(n.Keys, cursor+".Value()"), in))
			})
		})
		bag.members.count, bag.members.costly, bag.members.unbounded = count, false, true
		e.bind(in.Bag, bag)
	}
	e.onlyIf(complete, func() {
		if slices.ContainsFunc(n.Keys, e.batch.flow.Wanted[n].Has) {
			e.bindKeys(n.Keys, group+".Key()", group+".First().Value()")
		}
		body()
	})
}

func (e *emitter) decodeSent(r reader, in *plan.GroupInput) []value {
	sent := e.batch.flow.Sent(in)
	fields := make([]value, len(sent))
	for i, column := range in.Member.Columns {
		fields[i] = e.null(column.Type)
		if sent[i] != nil {
			fields[i] = e.decode(r, column.Name, column.Type)
		}
	}
	return fields
}

// scalar reads the one value of a relation. The check that there is only one happens here, at its use.
func (e *emitter) scalar(x *plan.Scalar) value {
	bytes, ok := e.letOk("scalar", e.batch.operators[x.Input]+".Value()")
	return e.when(ok, x.Column.Name, x.T, func() value { return e.decode(e.newReader(bytes), x.Column.Name, x.T) })
}

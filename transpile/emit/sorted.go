package emit

import (
	"slices"

	"github.com/pig2go/pig2go/transpile/plan"
	"github.com/pig2go/pig2go/transpile/schema"
)

// putSorted puts a record with an order-preserving key. With limited, a row that cannot be among the first is not read further.
func (e *emitter) putSorted(writer string, keys []plan.SortKey, carried []*plan.Column, limited bool) {
	values := e.sortValues(keys)
	buffer := e.let("encoded", writer+".Begin()")
	put := func() {
		keySize := e.let("keySize", "len("+buffer+")")
		e.encodeAll(buffer, mapped(carried, e.column))
		e.line("%s.Put(%s, %s)", writer, buffer, keySize)
	}
	if !limited {
		e.sortKeys(buffer, keys, values)
		put()
		return
	}
	// The first key alone turns most rows away.
	e.sortKeys(buffer, keys[:1], values[:1])
	e.ifThen(gof("%s.Wants(%s)", writer, buffer), func() {
		e.sortKeys(buffer, keys[1:], values[1:])
		put()
	})
}

// readBack returns the leading sort keys that are worth reading back: up to the last that is a carried chararray.
// Text is most of a record, and the number of its bytes decides how fast it is sorted and how soon it spills.
func readBack(keys []plan.SortKey, carried []*plan.Column) []plan.SortKey {
	worth := 0
	for i, key := range keys {
		t := key.Value.Type()
		if !isWhole(t) && t.Kind != schema.Double && t.Kind != schema.Chararray {
			break
		}
		if t.Kind == schema.Chararray && slices.Contains(carried, keyColumn(key)) {
			worth = i + 1
		}
	}
	return keys[:worth]
}

func keyColumn(key plan.SortKey) *plan.Column { return plan.ColumnOf(key.Value) }

// besideKeys returns the carried columns that go in a sorted record's value.
func besideKeys(keys []plan.SortKey, carried []*plan.Column) []*plan.Column {
	inKey := mapped(readBack(keys, carried), keyColumn)
	return slices.DeleteFunc(slices.Clone(carried), func(column *plan.Column) bool { return slices.Contains(inKey, column) })
}

// bindSorted reads the carried columns from a record whose value has those besideKeys.
func (e *emitter) bindSorted(keys []plan.SortKey, carried []*plan.Column, record string) {
	r := e.newReader(record + ".Key()")
	for _, key := range readBack(keys, carried) {
		t, args := key.Value.Type(), gof("%s, %t", r.name, key.Descending)
		if t.Kind == schema.Chararray {
			args = e.fn.scratch + ", " + args
		}
		name := e.take(r, hintFor(key.Value), e.nullableType(t), gof("rt.ReadKey%s(%s)", word(t), args))
		if column := keyColumn(key); column != nil {
			e.bind(column, fromNullable(t, name))
		}
	}
	e.bindDecoded(besideKeys(keys, carried), record+".Value()")
}

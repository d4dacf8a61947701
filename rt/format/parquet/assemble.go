package parquet

import (
	"fmt"
	"slices"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/format/internal/container"
)

// assembler puts a value together from the entries of the columns below its field.
type assembler struct {
	*field
	// parts has nil for a tuple's field that the file lacks.
	parts   []*assembler
	columns []*column
}

// assemblerOf reads a field as the wanted schema has it. It gives nil if the file has none of the columns for that.
func (r *reader) assemblerOf(f *field, wanted rt.Schema, nested bool) *assembler {
	if f == nil {
		return nil
	}
	if wanted.Kind == rt.KindBytes || wanted.Open {
		wanted = f.schema()
	}
	a := &assembler{field: f}
	switch {
	case f.leaf != nil && wanted.Kind < rt.KindMap:
		c := &column{field: *f, memory: spareMemory.Get().(*memory), nested: nested}
		c.leaf = f.leaf.wantedAs(wanted.Kind)
		r.columns, a.columns = append(r.columns, c), []*column{c}
	case f.kind != wanted.Kind:
		container.Fail(fmt.Errorf("it has %s where the script wants %s", f.schema(), wanted))
	case f.kind == rt.KindBag:
		member := wanted.Elem()
		if parts := f.parts[0].parts; len(parts) == 1 && len(member.Fields) == 1 {
			// Each writer has its own name for the element of a list.
			member.Fields = slices.Clone(member.Fields)
			member.Fields[0].Name = parts[0].name
		}
		a.add(r.assemblerOf(f.parts[0], member, true))
	case f.kind == rt.KindMap:
		pair := f.parts[0].parts
		a.add(r.assemblerOf(pair[0], pair[0].schema(), true))
		a.add(r.assemblerOf(pair[1], wanted.Elem(), true))
	default:
		for _, part := range wanted.Fields {
			a.add(r.assemblerOf(f.part(part.Name, r.requested), part, true))
		}
	}
	if len(a.columns) == 0 {
		return nil
	}
	return a
}

func (a *assembler) add(part *assembler) {
	if a.parts = append(a.parts, part); part != nil {
		a.columns = append(a.columns, part.columns...)
	}
}

func (a *assembler) read(s *container.Stacks) rt.Value {
	if a == nil {
		return rt.Value{}
	}
	first := a.columns[0]
	if a.leaf != nil {
		return first.next()
	}
	level := first.level()
	if level < a.def {
		a.skip()
		return rt.Value{}
	}
	if a.kind == rt.KindTuple {
		tuple := s.Scratch.Values(len(a.parts))
		for i, part := range a.parts {
			tuple[i] = part.read(s)
		}
		return rt.TupleValue(tuple)
	}
	tuples, entries := len(s.Tuples), len(s.Entries)
	if level == a.def {
		a.skip()
	}
	for more := level > a.def; more; more = first.repeats(a.rep) {
		a.readMember(s)
	}
	if a.kind == rt.KindBag {
		return s.Bag(tuples)
	}
	return s.Map(entries)
}

func (a *assembler) readMember(s *container.Stacks) {
	first := a.parts[0].read(s)
	if a.kind == rt.KindBag {
		s.Tuples = append(s.Tuples, first.Tuple())
		return
	}
	key, _ := first.ToText(s.Scratch)
	entry := rt.NewEntry(key, a.parts[1].read(s))
	s.Entries = append(s.Entries, entry)
}

// skip consumes the one entry that each column has for a null or an empty list.
func (a *assembler) skip() {
	for _, c := range a.columns {
		c.next()
	}
}

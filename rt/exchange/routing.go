package exchange

import (
	"bytes"
	"reflect"
	"unsafe"

	"github.com/pig2go/pig2go/rt/exchange/internal/hashtable"
	"github.com/pig2go/pig2go/rt/job"
)

// This file makes each operator a job.Shuffler: it says how its rows are divided among the tasks of a cluster.

// Routing implements job.Shuffler.
func (s *shuffle) Routing() job.Routing {
	if s.inKeyOrder() {
		return job.Routing{Spread: job.ByRange, Parallel: s.parallel}
	}
	return job.Routing{Spread: job.Anyhow, Parallel: s.parallel}
}

// Export implements job.Shuffler. The exporter takes the place of the stores, and so gets what the operator passes on.
func (s *shuffle) Export(to *job.Outbox) job.Sink {
	s.exporter = &exporter{Sink: &s.operator, to: to}
	if s.wraps() {
		var key []byte
		s.exporter.rangeKey = func(r Record) []byte {
			key = s.options.SortKey(key[:0], r.Key())
			return key
		}
	} else if s.inKeyOrder() {
		s.exporter.rangeKey = Record.Key
	}
	return s.exporter
}

// Routing implements job.Shuffler. A row of a preserved side must be in just one task, which finds that it has no match.
func (j *Join) Routing() job.Routing {
	routing := j.shuffle.Routing()
	for input, preserved := range j.preserved {
		if !preserved && !j.inKeyOrder() {
			routing.Broadcastable = append(routing.Broadcastable, input)
		}
	}
	return routing
}

// Export implements job.Shuffler. A task combines rows only into states that can travel as bytes.
func (a *Aggregation[S]) Export(to *job.Outbox) job.Sink {
	a.shuffle.Export(to)
	if !a.statesTravel() || to.Partitions == 0 {
		a.aggregate.InOrder = true
	} else {
		a.exporter.finish = a.exportStates
	}
	return a.exporter
}

func (a *Aggregation[S]) statesTravel() bool { return a.ownInputs > 0 && isPlain(reflect.TypeFor[S]()) }

// isPlain reports whether the bytes of a value are all of it.
func isPlain(t reflect.Type) bool {
	switch kind := t.Kind(); kind {
	case reflect.Array:
		return isPlain(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if !isPlain(t.Field(i).Type) {
				return false
			}
		}
		return true
	default:
		return kind >= reflect.Bool && kind <= reflect.Complex128 && kind != reflect.Uintptr
	}
}

// bytesOf gives the memory of a state for which isPlain holds.
func bytesOf[S any](state *S) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(state)), unsafe.Sizeof(*state))
}

// exportStates sends each key of the task's table with its state, as the input after the written ones.
func (a *Aggregation[S]) exportStates() {
	p := a.partials[0]
	if p == nil {
		return
	}
	o := newWriter(a.site, hashtable.BatchSize)
	o.input = a.inputs
	a.exporter.connect(o, (*exporter).byKey)
	for number := range p.table.Len() {
		b := p.table.AppendKey(o.Begin(), number)
		o.Put(append(b, bytesOf(p.states.at(uint32(number)))...), len(b))
	}
	o.flush()
}

// Import implements job.Shuffler.
func (a *Aggregation[S]) Import(w *job.Worker, input int) func(block []byte) {
	if a.statesTravel() {
		// Other tasks have combined what is worth it, and the input for this task's states holds theirs.
		a.aggregate.InOrder, a.importsStates = true, true
	}
	return a.operator.Import(w, input)
}

// mergeImported merges the states that are the values of records.
func (a *Aggregation[S]) mergeImported(records []Record, into []*S) {
	from := new(S)
	for i, r := range records {
		copy(bytesOf(from), r.Value())
		a.aggregate.Merge(into[i], from)
	}
}

// Routing implements job.Shuffler.
func (s *Sort) Routing() job.Routing {
	if s.limited {
		return job.Routing{Spread: job.Together}
	}
	return job.Routing{Spread: job.ByRange, Parallel: s.parallel, Counted: s.ranked}
}

// Export implements job.Shuffler.
func (s *Sort) Export(to *job.Outbox) job.Sink {
	if s.limited {
		return exportFirst(to, s, s)
	}
	e := s.exportTo(to, (*exporter).byKey)
	e.rangeKey = Record.Key
	return e
}

// exportFirst runs an operator with a limit on the task's own rows, and exports its result.
func exportFirst(to *job.Outbox, sink job.Sink, source job.Source[*Rows]) job.Sink {
	e := &exporter{Sink: sink, to: to}
	e.finish = func() {
		sink.Seal()
		for task := range source.Tasks() {
			source.Read(nil, task, func(rows *Rows) bool {
				e.addAll(0, to.First, rows.Records)
				return true
			})
		}
	}
	return e
}

// Follow implements job.Numberer.
func (op *operator) Follow(earlier job.Count) { op.earlier = earlier }

// Count implements job.Counter.
func (s *Sort) Count() (count job.Count) {
	var previous []byte
	for task := range s.Tasks() {
		s.sorted.scan(task, func(batch sortedBatch) bool {
			for _, r := range batch.records {
				if count.Rows++; count.Rows == 1 || !bytes.Equal(r.Key(), previous) {
					count.Keys, previous = count.Keys+1, append(previous[:0], r.Key()...)
				}
			}
			return true
		})
	}
	return count
}

// Routing implements job.Shuffler.
func (s *Sequence) Routing() job.Routing {
	if s.limited {
		return job.Routing{Spread: job.Together}
	}
	return job.Routing{Spread: job.ByTask}
}

// Export implements job.Shuffler.
func (s *Sequence) Export(to *job.Outbox) job.Sink {
	if s.limited {
		return exportFirst(to, s, s)
	}
	return s.exportTo(to, (*exporter).together)
}

// Routing implements job.Shuffler.
func (s *Scalar) Routing() job.Routing { return job.Routing{Spread: job.Everywhere} }

// Export implements job.Shuffler. Two rows are enough to show that there are too many.
func (s *Scalar) Export(to *job.Outbox) job.Sink {
	return s.exportTo(to, func(e *exporter, o *Writer, records []Record) {
		e.together(o, records[:clamp(2-s.rows, 0, len(records))])
		if s.rows += len(records); s.rows > 1 {
			o.worker.Satisfy(s)
		}
	})
}

// Routing implements job.Shuffler.
func (c *Cross) Routing() job.Routing {
	if c.ordered || c.batch.Small() {
		return job.Routing{Spread: job.Together, Broadcastable: []int{right}}
	}
	// The right rows are in the shuffle once for each partition, so a broadcast of them would repeat them.
	return job.Routing{Spread: job.Anyhow, Parallel: c.parallel, Broadcastable: []int{left}}
}

// Export implements job.Shuffler. The left rows are dealt out, and every partition gets all the right ones.
func (c *Cross) Export(to *job.Outbox) job.Sink {
	dealt := 0
	return c.exportTo(to, func(e *exporter, o *Writer, records []Record) {
		for partition := range to.Partitions {
			if o.input == right {
				e.addAll(right, partition, records)
			} else {
				from, end := share(len(records), (partition+dealt)%to.Partitions, to.Partitions)
				e.addAll(left, partition, records[from:end])
			}
		}
		dealt++
	})
}

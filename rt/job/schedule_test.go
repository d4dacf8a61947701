package job_test

import (
	"slices"
	"sync/atomic"
	"testing"

	"github.com/pig2go/pig2go/rt/job"
)

// relay stands for a JOIN: it keeps rows, unless it can pass those of its last input on at once.
type relay struct {
	job.BaseSink
	name string
	log  *[]string
	pipe *job.Pipe[[]string]
	// pending holds each worker's batch, and kept what was not passed on.
	pending, kept [8][]string
}

func (r *relay) note(event string) { *r.log = append(*r.log, r.name+" "+event) }
func (r *relay) Streams() bool     { return true }
func (r *relay) Seal()             { r.note("sealed") }
func (r *relay) Release()          { r.note("released") }
func (r *relay) Tasks() int        { return len(r.kept) }

func (r *relay) Open(feed *job.Feed) {
	if r.pipe = job.Inline[[]string](feed, r); r.pipe != nil {
		r.note("inline")
	}
}

func (r *relay) EndBatch(w *job.Worker) {
	if r.pipe == nil {
		r.kept[w.Index] = append(r.kept[w.Index], r.pending[w.Index]...)
	} else if !r.pipe.Push(w, r.pending[w.Index]) {
		w.Satisfy(r)
	}
	r.pending[w.Index] = nil
}

func (r *relay) Read(_ *job.Worker, task int, each func([]string) bool) { each(r.kept[task]) }

func (r *relay) feed(b *job.Batch, path string) {
	job.AddStage(b, job.Stage[fields]{Source: load(b, path), Sinks: []job.Sink{r}, Start: func(w *job.Worker) func(fields) {
		if w.Index == 0 {
			r.note("reads " + path)
		}
		return func(in fields) {
			for row := range in.Rows() {
				r.pending[w.Index] = append(r.pending[w.Index], in.At(row*in.Stride())+"\n")
			}
		}
	}})
}

func (r *relay) into(next *relay) job.Stage[[]string] {
	return job.Stage[[]string]{Source: r, Sinks: []job.Sink{next}, Start: func(w *job.Worker) func([]string) {
		return func(rows []string) { next.pending[w.Index] = slices.Clone(rows) }
	}}
}

func (r *relay) output(out *job.Output) job.Stage[[]string] {
	return job.Stage[[]string]{Site: at(7, "reader"), Source: r, Sinks: []job.Sink{out}, Start: func(w *job.Worker) func([]string) {
		p := out.Part(w)
		return func(rows []string) {
			for _, row := range rows {
				p.Buf = append(p.Buf, row...)
				p.EndRow()
			}
		}
	}}
}

var joinInputs = files{"big": numbers(0, 5000), "small": "s\n", "tiny": "t\n", "last": "end\n"}

func TestChainOfJoinsRunsInline(t *testing.T) {
	r := newTrial(t, joinInputs)
	var log []string
	r.must(r.run(func(b *job.Batch) {
		first, second, out := &relay{name: "1", log: &log}, &relay{name: "2", log: &log}, b.Dump(at(4, "b"))
		first.feed(b, "big")
		first.feed(b, "small")
		job.AddStage(b, first.into(second))
		second.feed(b, "tiny")
		job.AddStage(b, second.output(out))
		pass(b, load(b, "last"), nil, out)
	}))
	r.same("events", log, []string{
		"1 reads small", "2 reads tiny", "1 reads big", "2 inline", "1 inline",
		"1 sealed", "1 released", "2 sealed", "2 released",
	})
	r.same("rows", r.stdout.String(), numbers(0, 5000)+"s\nt\nend\n")
}

func TestInlineHoldsBack(t *testing.T) {
	tests := map[string]func(b *job.Batch, join *relay, out *job.Output){
		"serial reader": func(b *job.Batch, join *relay, out *job.Output) {
			reader := join.output(out)
			reader.Serial = true
			job.AddStage(b, reader)
		},
		"two readers": func(b *job.Batch, join *relay, out *job.Output) {
			job.AddStage(b, join.output(out))
			job.AddStage(b, join.output(store(b, "other")))
		},
		"reader waits for the feed": func(b *job.Batch, join *relay, out *job.Output) {
			reader := join.output(out)
			reader.After = []job.Sink{join}
			job.AddStage(b, reader)
		},
		"earlier stage of a union is pending": func(b *job.Batch, join *relay, out *job.Output) {
			job.AddStage(b, job.Stage[fields]{Source: load(b, "last"), Sinks: []job.Sink{out}, After: []job.Sink{&relay{log: join.log}, join},
				Start: func(*job.Worker) func(fields) { return func(fields) {} }})
			job.AddStage(b, join.output(out))
		},
	}
	for name, addReaders := range tests {
		t.Run(name, func(t *testing.T) {
			r := newTrial(t, joinInputs)
			var log []string
			r.must(r.run(func(b *job.Batch) {
				join := &relay{name: "1", log: &log}
				join.feed(b, "big")
				addReaders(b, join, store(b, "out"))
			}))
			r.same("inline", slices.Contains(log, "1 inline"), false)
			r.same("last event", log[len(log)-1], "1 released")
			r.same("bytes", len(r.stored()), len(joinInputs["big"]))
		})
	}
}

func TestPanicInlineNamesTheReader(t *testing.T) {
	r := newTrial(t, joinInputs)
	var log []string
	r.mentions(r.run(func(b *job.Batch) {
		join := &relay{name: "1", log: &log}
		join.feed(b, "big")
		reader := join.output(store(b, "out"))
		reader.Start = func(*job.Worker) func([]string) { return func([]string) { panic("boom") } }
		job.AddStage(b, reader)
	}), "x.pig:7: reader: panic: boom")
	r.same("events", log, []string{"1 reads big", "1 inline", "1 released"})
}

func TestStopKeepsEarlierRows(t *testing.T) {
	r := newTrial(t, files{"in": numbers(0, 100000)})
	r.must(r.run(func(b *job.Batch) {
		pass(b, load(b, "in"), func(w *job.Worker, n string, _ int) bool {
			if n == "2000" {
				w.Stop()
			}
			return true
		}, b.Dump(at(4, "b")))
	}))
	want := numbers(0, 2001)
	r.same("first rows", r.stdout.String()[:len(want)], want)
	r.same("stopped early", r.Report.Inputs[0].Rows < 10000, true)
}

func TestSourceWithTwoReaders(t *testing.T) {
	r := newTrial(t, joinInputs)
	r.must(r.run(func(b *job.Batch) {
		source, out := load(b, "big"), store(b, "out")
		pass(b, source, nil, out)
		pass(b, source, nil, out)
	}))
	r.same("rows", r.stored(), joinInputs["big"]+joinInputs["big"])
}

func TestParallel(t *testing.T) {
	r := newTrial(t, nil)
	var sum atomic.Int64
	r.must(r.run(func(b *job.Batch) {
		b.Parallel(at(1, ""), 100, func(_ *job.Worker, task int) { sum.Add(int64(task)) })
	}))
	r.same("sum", sum.Load(), 4950)
}

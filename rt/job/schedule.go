package job

import (
	"math"
	"slices"
	"sync/atomic"
)

// taskBits is the room for a stage's own task numbers in Worker.Task, below the stage's number.
const taskBits = 32

// stage is a Stage without its batch type.
type stage struct {
	site   Site
	number int
	source interface{ Tasks() int }
	serial bool
	// feedsTwice is set if the stage writes to a sink in several places, and so perhaps to several of its inputs.
	feedsTwice bool
	start      func(*Worker)
	sinks      []*sinkState
	// needs holds the sinks that must be sealed first: After, and the source if it is one.
	needs []*sinkState
	after []*sinkState

	started, done bool
}

// sinkState is what the scheduler knows of a Sink.
type sinkState struct {
	Sink
	producers, readers []*stage
	streams            bool
	sealed, released   bool
	cutoff             cutoff
}

// cutoff is the first task whose remaining rows are not needed.
type cutoff struct{ fromEnd atomic.Int64 }

func (c *cutoff) task() int { return int(math.MaxInt64 - c.fromEnd.Load()) }

func (c *cutoff) lower(task int) {
	want := math.MaxInt64 - int64(task)
	for old := c.fromEnd.Load(); old < want && !c.fromEnd.CompareAndSwap(old, want); {
		old = c.fromEnd.Load()
	}
}

func (b *Batch) addStage(st *stage, sinks, after []Sink) {
	st.number = len(b.stages)
	b.stages = append(b.stages, st)
	st.sinks, st.after = b.states(sinks), b.states(after)
	st.feedsTwice = len(st.sinks) < len(sinks)
	if source, ok := st.source.(Sink); ok {
		after = append(slices.Clip(after), source)
	}
	st.needs = b.states(after)
	for _, sink := range st.sinks {
		sink.producers = append(sink.producers, st)
	}
	for _, sink := range st.needs {
		sink.readers = append(sink.readers, st)
	}
}

// states finds or makes the state of each distinct sink.
func (b *Batch) states(sinks []Sink) []*sinkState {
	var states []*sinkState
	for _, sink := range sinks {
		state := b.stateOf[sink]
		if state == nil {
			streamer, ok := sink.(Streamer)
			state = &sinkState{Sink: sink, streams: ok && streamer.Streams()}
			b.stateOf[sink] = state
			b.sinks = append(b.sinks, state)
		}
		if !slices.Contains(states, state) {
			states = append(states, state)
		}
	}
	return states
}

// runStages runs one stage at a time, each on all workers.
func (b *Batch) runStages() {
	b.settle(b.sinks)
	for st := b.nextStage(); st != nil; st = b.nextStage() {
		b.runStage(st)
	}
}

// nextStage picks the first ready stage that feeds no Streamer, or else the smallest. So when the largest input of
// a JOIN is read, its other input and all that its reader waits for are complete.
func (b *Batch) nextStage() *stage {
	var smallest *stage
	for _, st := range b.stages {
		if st.started || !allSealed(st.needs) || !st.isNextForSinks() {
			continue
		}
		if !slices.ContainsFunc(st.sinks, func(s *sinkState) bool { return s.streams }) {
			return st
		}
		// An unknown size is negative, and so counts as the largest.
		if smallest == nil || uint64(st.size()) < uint64(smallest.size()) {
			smallest = st
		}
	}
	return smallest
}

func (st *stage) size() int64 {
	if sized, ok := st.source.(Sized); ok {
		return sized.Size()
	}
	return -1
}

// isNextForSinks reports whether the stage may write now: no other stage is writing to its sinks, and the stages
// before it in a UNION are complete.
func (st *stage) isNextForSinks() bool {
	for _, sink := range st.sinks {
		for _, other := range sink.producers {
			if other != st && !other.done && (other.started || other.number < st.number && !sink.streams) {
				return false
			}
		}
	}
	return true
}

// settle seals the sinks that have all their rows, and releases those that have no reader left.
func (b *Batch) settle(sinks []*sinkState) {
	for _, sink := range sinks {
		if !sink.sealed && doneBut(nil, sink.producers) {
			sink.Seal()
			sink.sealed = true
		}
		if sink.sealed && doneBut(nil, sink.readers) {
			sink.release()
		}
	}
}

func (s *sinkState) release() {
	if !s.released {
		s.released = true
		s.Release()
	}
}

func allSealed(sinks []*sinkState) bool {
	return !slices.ContainsFunc(sinks, func(s *sinkState) bool { return !s.sealed })
}

// doneBut reports whether all the stages other than except are complete.
func doneBut(except *stage, stages []*stage) bool {
	return !slices.ContainsFunc(stages, func(st *stage) bool { return st != except && !st.done })
}

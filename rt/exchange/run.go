package exchange

import (
	"bytes"
	"encoding/binary"
	"slices"
	"sort"

	"github.com/pig2go/pig2go/rt/exchange/internal/frame"
)

const (
	positionSize = 8
	// maxMark is how much of a page's first key stays in memory.
	maxMark = 128
)

// run is sorted records on disk. Each has its position after its value.
type run struct{ pages []page }

type page struct {
	extent
	// mark is the start of the first key, and before the number of records in the run before it.
	mark   string
	before int64
}

// runWriter writes sorted records to a file as a run.
type runWriter struct {
	file     *spillFile
	pageSize int
	run      run
	page     page
	data     []byte
	record   []byte
	rows     int64
}

func newRunWriter(s *sizes, file *spillFile) *runWriter {
	// A merge holds a page of every run.
	return &runWriter{file: file, pageSize: min(s.work/1024, maxExtent/2)}
}

func (w *runWriter) add(r Record, at position) {
	if len(w.data) == 0 {
		w.page = page{mark: string(r.Key()[:min(r.KeySize(), maxMark)]), before: w.rows}
	}
	w.record = binary.LittleEndian.AppendUint64(append(w.record[:0], r.Bytes()...), uint64(at))
	w.data = frame.Append(w.data, frame.Make(w.record, r.KeySize()))
	w.rows++
	if len(w.data) >= w.pageSize {
		w.endPage()
	}
}

func (w *runWriter) endPage() {
	if len(w.data) > 0 {
		w.page.extent = extent{file: w.file, offset: w.file.write(w.data), size: int32(len(w.data))}
		w.run.pages = append(w.run.pages, w.page)
		w.data = w.data[:0]
	}
}

func (w *runWriter) finish() *run {
	w.endPage()
	w.file.flush()
	return &run{w.run.pages}
}

// sortToRun writes the first keep records of extents that are in memory, or all if keep is negative, as a run.
func (m *memory) sortToRun(extents []extent, file *spillFile, keep int64) *run {
	x := newIndex(m, file.site, extents, serially)
	defer x.release()
	w := newRunWriter(&m.sizes, file)
	x.scanAll(func(batch sortedBatch) bool {
		for i, r := range first(batch.records, batch.before, keep) {
			w.add(r, batch.positions[i])
		}
		return keep < 0 || w.rows < keep
	})
	return w.finish()
}

// first cuts a batch, which has some records before it, to those within a limit. A negative limit keeps all.
func first(records []Record, before, limit int64) []Record {
	if limit < 0 {
		return records
	}
	return records[:clamp(limit-before, 0, int64(len(records)))]
}

// runSet is runs as one sorted whole. Where key and position are equal, the earlier run comes first.
type runSet struct {
	runs      []*run
	batchRows int
	// splitters has the lowest key of each task but the first.
	splitters []string
}

func newRunSet(s *sizes, runs []*run) *runSet {
	var marks []string
	var size int64
	for _, r := range runs {
		for _, p := range r.pages {
			marks = append(marks, p.mark)
			size += int64(p.size)
		}
	}
	slices.Sort(marks)
	set := &runSet{runs: runs, batchRows: s.batchRows}
	for task, tasks := 1, s.tasksFor(size); task < tasks; task++ {
		set.splitters = append(set.splitters, marks[task*len(marks)/tasks])
	}
	set.splitters = slices.Compact(set.splitters)
	return set
}

func (s *runSet) tasks() int { return len(s.splitters) + 1 }

func (s *runSet) scan(task int, each func(sortedBatch) bool) bool {
	var low string
	var high *string
	if task > 0 {
		low = s.splitters[task-1]
	}
	if task < len(s.splitters) {
		high = &s.splitters[task]
	}
	m := newMerger(s.runs, low, high, s.batchRows)
	for batch := m.next(); len(batch.records) > 0; batch = m.next() {
		if !each(batch) {
			return false
		}
	}
	return true
}

func (s *runSet) release() {}

// runCursor is a place in a run. Pages are read into new memory, so records stay valid while they are referred to.
type runCursor struct {
	pages []page
	rest  []byte
	// record is null at the end.
	record   Record
	position position
}

// seek moves to the first key that is not below low, and gives the number of records before it.
func (c *runCursor) seek(r *run, low string) (before int64) {
	start := max(sort.Search(len(r.pages), func(i int) bool { return r.pages[i].mark >= low })-1, 0)
	if c.pages = r.pages[start:]; len(c.pages) > 0 {
		before = c.pages[0].before
	}
	for c.advance(); !c.record.IsNull() && string(c.record.Key()) < low; c.advance() {
		before++
	}
	return before
}

func (c *runCursor) advance() {
	if len(c.rest) == 0 {
		if len(c.pages) == 0 {
			c.record = Record{}
			return
		}
		c.rest, c.pages = c.pages[0].bytes(), c.pages[1:]
	}
	r, next := frame.At(c.rest, 0)
	c.record, c.rest = frame.Cut(r, positionSize), c.rest[next:]
	c.position = position(binary.LittleEndian.Uint64(r.Bytes()[c.record.Size():]))
}

// merger merges the records of runs whose keys are at least low and below high, with a tree of losers.
type merger struct {
	cursors []runCursor
	// losers has the cursor that lost at each inner node, and the winner at index zero.
	losers    []int
	high      *string
	batchRows int
	batch     sortedBatch
}

func newMerger(runs []*run, low string, high *string, batchRows int) *merger {
	n := max(len(runs), 1)
	m := &merger{cursors: make([]runCursor, n), losers: make([]int, n), high: high, batchRows: batchRows}
	for i, r := range runs {
		m.batch.before += m.cursors[i].seek(r, low)
	}
	m.losers[0] = m.play(1)
	return m
}

// play fills the tree below a node, and gives the winner there.
func (m *merger) play(node int) int {
	if node >= len(m.cursors) {
		return node - len(m.cursors)
	}
	winner, loser := m.play(2*node), m.play(2*node+1)
	if m.precedes(loser, winner) {
		winner, loser = loser, winner
	}
	m.losers[node] = loser
	return winner
}

func (m *merger) precedes(i, j int) bool {
	a, b := &m.cursors[i], &m.cursors[j]
	if a.record.IsNull() || b.record.IsNull() {
		return !a.record.IsNull()
	}
	if order := bytes.Compare(a.record.Key(), b.record.Key()); order != 0 {
		return order < 0
	}
	return a.position < b.position || a.position == b.position && i < j
}

// next gives the next batch, which is empty at the end.
func (m *merger) next() sortedBatch {
	b := &m.batch
	b.before += int64(len(b.records))
	b.records, b.positions = b.records[:0], b.positions[:0]
	for size := 0; len(b.records) < m.batchRows && size < maxExtent; {
		winner := m.losers[0]
		c := &m.cursors[winner]
		if c.record.IsNull() || m.high != nil && string(c.record.Key()) >= *m.high {
			break
		}
		b.records, b.positions = append(b.records, c.record), append(b.positions, c.position)
		size += c.record.Size()
		c.advance()
		for node := (winner + len(m.cursors)) / 2; node > 0; node /= 2 {
			if m.precedes(m.losers[node], winner) {
				m.losers[node], winner = winner, m.losers[node]
			}
		}
		m.losers[0] = winner
	}
	return *b
}

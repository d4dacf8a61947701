// Package inorder joins the output of tasks that run at once into one stream, in task order and with bounded memory.
package inorder

import (
	"bytes"
	"context"
	"io"
	"sync"
)

// Writer passes on the bytes of the earliest unfinished task at once, and holds those of later tasks.
// When it holds too much, later tasks wait. The earliest never does, so there is no deadlock.
type Writer struct {
	ctx   context.Context
	out   io.Writer
	limit int

	mutex sync.Mutex
	// moved is closed, and replaced, each time that the head moves on.
	moved chan struct{}
	head  int
	later map[int]*task
	held  int
	err   error
}

type task struct {
	chunks [][]byte
	ended  bool
}

// New makes a Writer for the tasks from first on. It holds at most limit bytes.
// Each Write reaches out as one Write, and no two of those overlap.
func New(ctx context.Context, out io.Writer, first, limit int) *Writer {
	return &Writer{ctx: ctx, out: out, limit: limit, head: first, later: map[int]*task{}, moved: make(chan struct{})}
}

// Write adds p to the output of a task. It gives the first error that any write has had.
func (w *Writer) Write(number int, p []byte) error {
	for {
		moved, err := w.offer(number, p)
		if moved == nil {
			return err
		}
		select {
		case <-moved:
		case <-w.ctx.Done():
			return context.Cause(w.ctx)
		}
	}
}

// offer writes or holds p, or else gives a channel to wait on.
func (w *Writer) offer(number int, p []byte) (<-chan struct{}, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	switch {
	case number == w.head || w.err != nil:
		w.pass(p)
	case w.held+len(p) <= w.limit:
		t := w.task(number)
		t.chunks = append(t.chunks, bytes.Clone(p))
		w.held += len(p)
	default:
		return w.moved, nil
	}
	return nil, w.err
}

// End says that a task has no more output. Every task before the last that writes must end.
func (w *Writer) End(number int) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.task(number).ended = true
	for t := w.later[w.head]; t != nil; t = w.later[w.head] {
		for _, chunk := range t.chunks {
			w.pass(chunk)
			w.held -= len(chunk)
		}
		delete(w.later, w.head)
		if !t.ended {
			break
		}
		w.head++
	}
	close(w.moved)
	w.moved = make(chan struct{})
	return w.err
}

func (w *Writer) task(number int) *task {
	if w.later[number] == nil {
		w.later[number] = &task{}
	}
	return w.later[number]
}

func (w *Writer) pass(p []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(p)
	}
}

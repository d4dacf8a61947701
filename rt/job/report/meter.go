package report

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// meterPeriod is the time between two drawings, so a quick stage shows nothing.
	meterPeriod = 250 * time.Millisecond
	clearLine   = "\r\x1b[K"
)

// Meter keeps a line of progress on a terminal. A nil Meter shows nothing.
type Meter struct {
	terminal io.Writer
	width    func() int

	mutex sync.Mutex
	drawn bool
}

// Work is a stage, as a Meter shows it.
type Work struct {
	Name string
	// Done grows to Total.
	Done  *atomic.Int64
	Total int64
	// Bytes says that the two count bytes.
	Bytes bool
}

// NewMeter makes a Meter for a terminal whose width in columns can be asked for.
func NewMeter(terminal io.Writer, width func() int) *Meter {
	return &Meter{terminal: terminal, width: width}
}

// Watch shows work until stop is called, which clears the line.
func (m *Meter) Watch(work Work) (stop func()) {
	if m == nil {
		return func() {}
	}
	start, base := time.Now(), work.Done.Load()
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for ticks := time.Tick(meterPeriod); ; {
			select {
			case <-ticks:
				m.draw(work.line(work.Done.Load()-base, work.Total-base, time.Since(start)))
			case <-stopped:
				m.draw("")
				return
			}
		}
	})
	return func() {
		close(stopped)
		drawing.Wait()
	}
}

func (w Work) line(done, total int64, elapsed time.Duration) string {
	line := w.Name
	known := done > 0 && done <= total
	if known {
		line += fmt.Sprintf("  %d%%", done*100/total)
	}
	if w.Bytes {
		line += fmt.Sprintf("  %s  %s/s", Size(done), Size(int64(float64(done)/elapsed.Seconds())))
	}
	if known {
		left := time.Duration(float64(elapsed) * float64(total-done) / float64(done))
		line += fmt.Sprintf("  %v left", left.Round(time.Second))
	}
	return line
}

func (m *Meter) draw(line string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.erase()
	// A line that wrapped could not be erased.
	if runes, width := []rune(line), m.width(); width > 0 && len(runes) >= width {
		line = string(runes[:width-1])
	}
	show(m.terminal, line)
	m.drawn = line != ""
}

func (m *Meter) erase() {
	if m.drawn {
		show(m.terminal, clearLine)
		m.drawn = false
	}
}

// Around gives a writer that erases the progress before it writes to w, which may be the same terminal.
func (m *Meter) Around(w io.Writer) io.Writer {
	if m == nil {
		return w
	}
	return erasingWriter{m, w}
}

type erasingWriter struct {
	meter *Meter
	out   io.Writer
}

func (w erasingWriter) Write(p []byte) (int, error) {
	w.meter.mutex.Lock()
	defer w.meter.mutex.Unlock()
	w.meter.erase()
	return w.out.Write(p)
}

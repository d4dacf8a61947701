package rt

import (
	"math/rand/v2"
	"time"
)

// Context is what a function may know of its call. Each worker has its own.
// The zero value works, so a UDF can be tested without a job: it drops warnings and has no settings.
type Context struct {
	// Start is when the job started.
	Start time.Time
	// Host is the job that makes the call.
	Host Host

	task   int
	random rand.PCG
}

// Host is the running job, as a Context sees it.
type Host interface {
	// Warn reports a problem that does not stop the run. The message may be borrowed.
	Warn(message string)
	// Count adds n to a counter in the run's summary. The name may be borrowed.
	Count(name string, n int64)
	// Setting returns the value that SET gave to key, or "".
	Setting(key string) string
	// Path resolves a path of the script against cd and mounts.
	Path(path string) string
}

// BeginTask tells the context which task its worker runs next, and restarts Random from seed and task.
func (c *Context) BeginTask(seed uint64, task int) {
	c.task = task
	// Neighbouring states of a PCG give related streams, so the task is spread over the whole word.
	c.random.Seed(seed, uint64(task+1)*0x9E3779B97F4A7C15)
}

// Task returns the number of the current task.
func (c *Context) Task() int { return c.task }

// Random returns a number from 0 up to but not including 1. A task that runs again draws the same numbers.
func (c *Context) Random() float64 { return float64(c.random.Uint64()>>11) / (1 << 53) }

// Warn reports a problem that does not stop the run.
func (c *Context) Warn(message string) {
	if c.hosted() {
		c.Host.Warn(message)
	}
}

// Count adds n to a counter in the run's summary.
func (c *Context) Count(name string, n int64) {
	if c.hosted() {
		c.Host.Count(name, n)
	}
}

// Setting returns the value that SET gave to key, or "".
func (c *Context) Setting(key string) string {
	if c.hosted() {
		return c.Host.Setting(key)
	}
	return ""
}

// Path resolves a path of the script against cd and mounts.
func (c *Context) Path(path string) string {
	if c.hosted() {
		return c.Host.Path(path)
	}
	return path
}

func (c *Context) hosted() bool { return c != nil && c.Host != nil }

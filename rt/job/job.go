// Package job runs a program that pig2go generated. A script is commands and batches; a batch is stages; a stage is
// one loop, run by several workers, from a Source to Sinks.
//
// Inside a job a failure travels by panic, so that generated loops need no error paths. It becomes an error at the edge.
package job

import (
	"context"
	"os"
	"runtime"
	"time"
)

// Script is a compiled Pig script.
type Script struct {
	// Name is the script's file name.
	Name string
	Run  func(*Job)
}

// Options are the settings of one run. The zero value suits most.
type Options struct {
	// Workers is the number of goroutines that handle rows. Zero means one for each processor.
	Workers int
	// Memory is the bytes that operators may hold before they spill. Zero picks it from the machine's memory.
	Memory int64
	// TempDir is the folder for spill files.
	TempDir string
	// Tuning replaces DefaultTuning.
	Tuning *Tuning
}

// Job is one run of a Script.
type Job struct {
	Tuning Tuning

	options Options
	start   time.Time
	ctx     context.Context
	cancel  context.CancelCauseFunc
}

// Execute runs a script to its end, or until ctx is cancelled.
func Execute(ctx context.Context, script *Script, options Options) (err error) {
	j := &Job{Tuning: DefaultTuning(), options: options, start: time.Now()}
	if options.Tuning != nil {
		j.Tuning = *options.Tuning
	}
	if options.Workers <= 0 {
		j.options.Workers = runtime.GOMAXPROCS(0)
	}
	if options.Memory <= 0 {
		j.options.Memory = 1 << 30
	}
	j.ctx, j.cancel = context.WithCancelCause(ctx)
	defer j.cancel(nil)
	defer func() {
		if recovered := recover(); recovered != nil {
			err = asError(recovered, Site{Position: script.Name})
		}
	}()
	script.Run(j)
	return nil
}

// Workers is the most workers that any stage has.
func (j *Job) Workers() int { return j.options.Workers }

// Memory is the bytes that operators may hold, all together, before they spill.
func (j *Job) Memory() int64 { return j.options.Memory }

// Context is done when the run has failed or was cancelled.
func (j *Job) Context() context.Context { return j.ctx }

// TempFile makes a file for spilled data, which is gone once it is closed or the process ends.
func (j *Job) TempFile() (*os.File, error) {
	file, err := os.CreateTemp(j.options.TempDir, "pig2go-")
	if err == nil {
		err = os.Remove(file.Name())
	}
	return file, err
}

// check unwinds the caller if the run has failed or was cancelled.
func (j *Job) check() {
	if j.ctx.Err() != nil {
		panic(failure{context.Cause(j.ctx)})
	}
}

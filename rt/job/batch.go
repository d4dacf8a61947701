package job

import "math/rand/v2"

// Batch is the stages that run together, between two commands of the script.
type Batch struct {
	job     *Job
	stages  []*stage
	sinks   []*sinkState
	stateOf map[Sink]*sinkState
	seed    uint64
	// inputSize is the bytes of all the batch's loads, known once Run has started.
	inputSize int64
}

// NewBatch starts an empty batch.
func (j *Job) NewBatch() *Batch {
	return &Batch{job: j, stateOf: map[Sink]*sinkState{}, seed: rand.Uint64()}
}

// Job is the job that the batch belongs to.
func (b *Batch) Job() *Job { return b.job }

// Small reports whether the batch's input is below Tuning.SmallInput, so that it runs on one worker and gives
// key order. The answer is known once Run has started: ask from Start, Open or later.
func (b *Batch) Small() bool { return b.inputSize < int64(b.job.Tuning.SmallInput) }

// Workers is the most workers that a stage of the batch has. Like Small, it is known once Run has started.
// It is never above the Workers of the job.
func (b *Batch) Workers() int {
	if b.Small() {
		return 1
	}
	return b.job.Workers()
}

// Run runs the batch's stages and commits its outputs.
func (b *Batch) Run() {
	defer b.release()
	b.runStages()
}

func (b *Batch) release() {
	for _, sink := range b.sinks {
		sink.release()
	}
}

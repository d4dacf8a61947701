package job

import (
	"io"
	"math/rand/v2"
	"slices"

	"github.com/pig2go/pig2go/rt/record"
	"github.com/pig2go/pig2go/rt/spark"
)

// Shuffler is a Sink whose rows can travel between the tasks of a cluster, as blocks of bytes.
// The tasks that feed it export their rows. A task that reads it imports one partition into the ordinary Sink.
type Shuffler interface {
	Sink
	Routing() Routing
	// Export comes before a stage that feeds the Shuffler starts. It gives the Sink that takes its place in that stage.
	Export(to *Outbox) Sink
	// Import is the Start of a stage that feeds the Shuffler the blocks of one input, in order.
	Import(w *Worker, input int) func(block []byte)
}

// Numberer is a Shuffler that tells its reader where each row stands among all.
type Numberer interface {
	// Follow comes before any row. It gives what the earlier partitions hold.
	Follow(earlier Count)
}

// Counter is a Shuffler that can count what it holds, once it is sealed.
type Counter interface{ Count() Count }

// Count is a number of rows, and of the distinct keys among them.
type Count struct{ Rows, Keys int64 }

// Spread is a way to divide rows among partitions.
type Spread int

const (
	// Together keeps all rows in one partition.
	Together Spread = iota
	// Anyhow lets the Shuffler choose, as by a hash.
	Anyhow
	// ByRange gives each partition a range of keys, found by sampling.
	ByRange
	// ByTask makes a partition of the rows of each task.
	ByTask
	// Everywhere gives all rows to every later task.
	Everywhere
)

// Routing is what a Shuffler asks of a cluster.
type Routing struct {
	Spread Spread
	// Parallel is the number of partitions that the script asks for, or zero.
	Parallel int
	// Broadcastable lists the inputs of a Streamer that may instead be sent whole to each task that writes the other.
	Broadcastable []int
	// Counted says that Follow needs the Count of each earlier partition.
	Counted bool
}

const (
	// samplesPerTask bounds the keys that a task reports, and sampleRows the rows that are read of a split for them.
	samplesPerTask = 1024
	sampleRows     = 256
	maxSampleKey   = 256
	minBlock       = 4 << 10
	maxBlock       = 1 << 20
	// outboxShare is the fraction of a task's memory for the blocks that it is filling.
	outboxShare = 8
)

// Outbox takes the blocks that a task writes to one Shuffler.
type Outbox struct {
	// Partitions is zero if the rows are not wanted, as when the task only samples them.
	Partitions int
	// Bounds has the lowest key of each partition but the first, for ByRange. It may end early.
	Bounds [][]byte
	// Sampling asks for the key of each row through Sample.
	Sampling bool
	// First is the partition of a Shuffler that does not divide the task's rows.
	First int
	// BlockSize is the bytes to gather for a partition.
	BlockSize int

	task   *spark.Task
	tag    spark.Tag
	tally  *tally
	random *rand.Rand
	// sampled counts the keys of the worker's current task.
	sampled, sampledTask int
}

// tally is what a task has written to a channel.
type tally struct {
	Rows, Bytes int64
	// Inputs lists those that the task feeds, with or without rows.
	Inputs  []int
	Samples [][]byte
}

// Feeds notes that the task writes to an input.
func (o *Outbox) Feeds(input int) { o.tally.feed(input) }

func (t *tally) feed(input int) {
	if !slices.Contains(t.Inputs, input) {
		t.Inputs = append(t.Inputs, input)
	}
}

// Send passes on a block that holds some rows.
func (o *Outbox) Send(partition, input int, block []byte, rows int) {
	if o.Partitions == 0 || len(block) == 0 {
		return
	}
	o.tag.Input = uint32(input)
	o.tag.Number++
	o.tally.Rows += int64(rows)
	o.tally.Bytes += int64(len(block))
	if err := o.task.Send(o.tag, partition, block); err != nil {
		Fail(Site{}, err)
	}
}

// Sample offers a key for the choice of Bounds. It ends the worker's split once that has given enough.
func (o *Outbox) Sample(w *Worker, key []byte) {
	t := o.tally
	key = key[:min(len(key), maxSampleKey)]
	if t.Rows++; len(t.Samples) < samplesPerTask {
		t.Samples = append(t.Samples, slices.Clone(key))
	} else if i := o.random.Int64N(t.Rows); i < samplesPerTask {
		t.Samples[i] = append(t.Samples[i][:0], key...)
	}
	if o.sampledTask != w.task {
		o.sampled, o.sampledTask = 0, w.task
	}
	if o.sampled++; o.sampled >= sampleRows {
		w.run.batch.task.skipsRest = true
	}
}

// outboxText is a destination that sends bytes to an Outbox.
type outboxText struct{ *Outbox }

func (outboxText) open(*Feed)                              {}
func (t outboxText) parts(*Worker) record.Parts            { return t }
func (outboxText) endTask(*Worker) error                   { return nil }
func (outboxText) fault(err error) error                   { return err }
func (outboxText) Task() int                               { return 0 }
func (t outboxText) Part() (io.WriteCloser, error)         { return t, nil }
func (t outboxText) Create(string) (io.WriteCloser, error) { return t.onlyIfUnwanted() }
func (outboxText) Close() error                            { return nil }

func (t outboxText) Write(text []byte) (int, error) {
	t.Send(t.First, 0, text, 0)
	return len(text), nil
}

// onlyIfUnwanted lets a format make further files where they are thrown away.
func (t outboxText) onlyIfUnwanted() (io.WriteCloser, error) {
	if t.Partitions > 0 {
		return sequencePart{}.Create("")
	}
	return t, nil
}

// export sends an output's bytes to an Outbox in place of its destination.
func (o *Output) export(to *Outbox) Sink {
	o.to, o.folder = outboxText{to}, nil
	return o
}

// parallelStreamSetting is the key with which SET gives each task a STREAM process of its own, as Pig does on a cluster.
const parallelStreamSetting = "pig2go.stream.parallel"

// Routing implements Shuffler.
func (s *Stream[B]) Routing() Routing {
	if s.process.job.Setting(parallelStreamSetting) == "true" {
		return Routing{Spread: ByTask}
	}
	return Routing{Spread: Together}
}

// Export implements Shuffler.
func (s *Stream[B]) Export(to *Outbox) Sink { return s.export(to) }

// Import implements Shuffler.
func (s *Stream[B]) Import(*Worker, int) func([]byte) {
	return func(text []byte) {
		if err := s.process.write(text); err != nil {
			Fail(s.Output.site, err)
		}
	}
}

package builtin

import "github.com/pig2go/pig2go/rt"

// Random gives a double from 0 up to but not including 1, drawn afresh for each call.
//
//pig2go:name RANDOM org.apache.pig.piggybank.evaluation.math.RANDOM
//pig2go:volatile
func Random(ctx *rt.Context) float64 { return ctx.Random() }

// SeededRandom gives the numbers that Java's generator gives for the seed in its DEFINE, in the order of the rows.
//
//pig2go:name RANDOM
//pig2go:volatile
type SeededRandom struct{ state uint64 }

// The linear congruential generator that java.util.Random is specified to be.
const (
	randomMultiplier = 0x5DEECE66D
	randomIncrement  = 11
	randomBits       = 48
)

// NewSeededRandom takes the seed.
func NewSeededRandom(seed int64) *SeededRandom { return &SeededRandom{uint64(seed) ^ randomMultiplier} }

// Exec draws the next number.
func (r *SeededRandom) Exec() float64 {
	high := r.next(26)
	return float64(high<<27|r.next(27)) / (1 << 53)
}

func (r *SeededRandom) next(bits int) uint64 {
	r.state = (r.state*randomMultiplier + randomIncrement) % (1 << randomBits)
	return r.state >> (randomBits - bits)
}

// UniqueID gives each row a different chararray: the number of its task, a hyphen, and its place in that task.
//
//pig2go:name UniqueID
//pig2go:schema uniqueid:chararray
//pig2go:volatile
//pig2go:parallel
type UniqueID struct {
	task int
	next int64
}

// Exec returns the next ID.
func (u *UniqueID) Exec(sc *rt.Scratch, ctx *rt.Context) string {
	if ctx.Task() != u.task {
		*u = UniqueID{task: ctx.Task()}
	}
	id := rt.AppendLong(append(rt.AppendLong(sc.Open(), int64(u.task)), '-'), u.next)
	u.next++
	return sc.Close(id)
}

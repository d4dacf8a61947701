// Package decimal reads many short numbers at once.
package decimal

import "math"

// Lanes is the number of values that a kernel reads at a time.
const Lanes = 4

// Read sets each of numbers to the value of a text, given its first eight bytes, the first lowest, and its length.
// A text that it can read is up to eight bytes: perhaps a minus, then digits with at most one point. Any other gives
// NaN, and so may these on a processor with no vector kernel. The three slices have one length, a multiple of Lanes.
func Read(numbers []float64, words, lengths []uint64) {
	if len(numbers) == 0 {
		return
	}
	if !HasKernel {
		for i := range numbers {
			numbers[i] = math.NaN()
		}
		return
	}
	_, _ = words[len(numbers)-1], lengths[len(numbers)-1]
	kernel(&numbers[0], &words[0], &lengths[0], len(numbers)/Lanes)
}

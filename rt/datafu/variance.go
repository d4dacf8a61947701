package datafu

import "github.com/pig2go/pig2go/rt"

// Variance gives the population variance of a bag's numbers. Nulls are skipped, and no numbers give null.
//
//pig2go:name datafu.pig.stats.VAR
//pig2go:orderfree
type Variance struct {
	// The sums are of distances from the first number, so that numbers far from zero keep their small differences.
	origin, count, sum, squares float64
}

// Add takes a number.
func (v *Variance) Add(x float64) {
	if v.count == 0 {
		v.origin = x
	}
	distance := x - v.origin
	v.count, v.sum, v.squares = v.count+1, v.sum+distance, v.squares+float64(distance*distance)
}

// Merge takes the numbers of other.
func (v *Variance) Merge(other *Variance) {
	switch {
	case v.count == 0:
		*v = *other
	case other.count > 0:
		shift := other.origin - v.origin
		moved := other.sum + float64(shift*other.count)
		v.squares += other.squares + float64(shift*(other.sum+moved))
		v.count, v.sum = v.count+other.count, v.sum+moved
	}
}

// Result returns the variance.
func (v *Variance) Result() rt.Opt[float64] {
	spread := float64(v.count*v.squares) - float64(v.sum*v.sum)
	return rt.Maybe(max(spread, 0)/(v.count*v.count), v.count > 0)
}

package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pig2go/pig2go/rt"
)

// Top gives the n tuples of a bag with the largest values in a column, counted from 0.
// Defined as TOP('ASC') it gives the smallest. The best comes first, and of equal tuples the earlier.
//
//pig2go:name TOP org.apache.pig.piggybank.evaluation.util.Top
//pig2go:schema $2
type Top struct{ ascending bool }

// NewTop takes 'ASC' or 'DESC'. As in Pig, any other word means 'DESC'.
func NewTop(order ...string) *Top {
	return &Top{ascending: len(order) > 0 && strings.EqualFold(order[0], "ASC")}
}

// Exec picks the tuples.
func (t Top) Exec(sc *rt.Scratch, n, column int, bag rt.Bag) (rt.Bag, error) {
	switch {
	case n < 0:
		return nil, fmt.Errorf("the number of tuples to keep is %d, but cannot be negative", n)
	case n == 0 || len(bag) == 0:
		return nil, nil
	case column < 0 || !slices.ContainsFunc(bag, func(member rt.Tuple) bool { return column < len(member) }):
		return nil, fmt.Errorf("the bag has no column %d; columns count from 0", column)
	}
	bestFirst := func(a, b rt.Tuple) int {
		if t.ascending {
			a, b = b, a
		}
		return rt.CompareValue(b.At(column), a.At(column))
	}
	// Candidates gather until there are twice as many as needed. The nth best so far then turns most others away.
	n = min(n, len(bag))
	best, cut := sc.Tuples(min(2*n, len(bag)))[:0], false
	for _, member := range bag {
		if len(best) == cap(best) {
			slices.SortStableFunc(best, bestFirst)
			best, cut = best[:n], true
		}
		if !cut || bestFirst(member, best[n-1]) < 0 {
			best = append(best, member)
		}
	}
	slices.SortStableFunc(best, bestFirst)
	return best[:n], nil
}

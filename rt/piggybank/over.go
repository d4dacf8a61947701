package piggybank

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pig2go/pig2go/rt"
)

// Over gives a bag with the value of a window function for each tuple of an ordered bag:
// Over(bag, function, rows before, rows after, further arguments). The window runs from the start to the
// current row unless the counts say otherwise, where -1 is no limit. The functions are count; sum, avg, min and max
// with a type, as in 'sum(int)'; row_number, first_value and last_value; lead and lag (rows, default);
// ntile (buckets); and rank, dense_rank, percent_rank and cume_dist (the columns that decide a tie).
//
//pig2go:name org.apache.pig.piggybank.evaluation.Over
//pig2go:parallel
type Over struct{ functions rt.Memo[windowFunc] }

// NewOver takes the name and type of the result, which only the compiler needs.
func NewOver(...string) *Over { return &Over{} }

// Exec applies the function.
func (o *Over) Exec(sc *rt.Scratch, rows rt.Bag, function string, args ...rt.Value) (rt.Bag, error) {
	apply := o.functions.Get(function, findWindowFunc)
	if apply == nil {
		return nil, fmt.Errorf("there is no window function %q; an aggregate needs its type, as in 'sum(long)'", function)
	}
	w := window{sc: sc, rows: rows, args: args[min(2, len(args)):], results: sc.Values(len(rows))}
	var errBefore, errAfter error
	w.before, errBefore = intArgument(args, 0, unbounded, "the number of rows before")
	w.after, errAfter = intArgument(args, 1, 0, "the number of rows after")
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return nil, err
	}
	if err := apply(w); err != nil {
		return nil, err
	}
	members := sc.Tuples(len(rows))
	for i := range members {
		members[i] = w.results[i : i+1 : i+1]
	}
	return members, nil
}

const unbounded = -1

// window is one call of Over.
type window struct {
	sc            *rt.Scratch
	rows          rt.Bag
	before, after int
	args          []rt.Value // those that follow the two counts
	results       []rt.Value
}

// windowFunc fills a window's results.
type windowFunc func(w window) error

// frame returns the rows that belong to a row's window. Neither end ever moves back as row grows.
func (w window) frame(row int) (start, end int) {
	end = len(w.rows)
	if w.before != unbounded {
		start = min(max(row-w.before, 0), end)
	}
	if w.after != unbounded {
		end = min(max(row+w.after+1, start), end)
	}
	return start, end
}

func intArgument(args []rt.Value, i, byDefault int, what string) (int, error) {
	if i >= len(args) {
		return byDefault, nil
	}
	n, ok := args[i].ToInt(nil)
	if !ok {
		return 0, fmt.Errorf("%s must be an int, but is %.40q", what, args[i])
	}
	return int(n), nil
}

func findWindowFunc(name string) windowFunc {
	switch name = strings.ToLower(name); name {
	case "row_number":
		return rowNumber
	case "first_value":
		return frameEdge(func(start, _ int) int { return start })
	case "last_value":
		return frameEdge(func(_, end int) int { return end - 1 })
	case "lead":
		return shifted(1)
	case "lag":
		return shifted(-1)
	case "ntile":
		return ntile
	case "rank":
		return ranking(func(p peers) rt.Value { return rt.IntValue(int32(p.start + 1)) })
	case "dense_rank":
		return ranking(func(p peers) rt.Value { return rt.IntValue(int32(p.number)) })
	case "percent_rank":
		return ranking(func(p peers) rt.Value { return rt.DoubleValue(float64(p.start) / float64(p.total-1)) })
	case "cume_dist":
		return ranking(func(p peers) rt.Value { return rt.DoubleValue(float64(p.end) / float64(p.total)) })
	}
	return findWindowAggregate(name)
}

func rowNumber(w window) error {
	for i := range w.results {
		w.results[i] = rt.IntValue(int32(i + 1))
	}
	return nil
}

func frameEdge(pick func(start, end int) int) windowFunc {
	return func(w window) error {
		for i := range w.results {
			if start, end := w.frame(i); start < end {
				w.results[i] = w.rows[pick(start, end)].At(0)
			}
		}
		return nil
	}
}

func shifted(direction int) windowFunc {
	return func(w window) error {
		distance, err := intArgument(w.args, 0, 1, "the number of rows to look ahead or behind")
		for i := range w.results {
			if other := i + direction*distance; other >= 0 && other < len(w.rows) {
				w.results[i] = w.rows[other].At(0)
			} else {
				w.results[i] = rt.Tuple(w.args).At(1)
			}
		}
		return err
	}
}

func ntile(w window) error {
	buckets, err := intArgument(w.args, 0, 0, "the number of buckets")
	if err == nil && buckets < 1 {
		err = errors.New("ntile needs a number of buckets from 1 up as the fifth argument")
	}
	for i := range w.results {
		w.results[i] = rt.IntValue(int32(i*min(buckets, len(w.rows))/len(w.rows) + 1))
	}
	return err
}

// peers is a run of rows that tie: its number from 1, its place, and the size of the whole bag.
type peers struct{ number, start, end, total int }

// ranking gives each run of ties one value. With no columns named, rows tie if they are equal.
func ranking(value func(peers) rt.Value) windowFunc {
	return func(w window) error {
		columns, err := w.tieColumns()
		if err != nil {
			return err
		}
		for p := (peers{total: len(w.rows)}); p.end < p.total; {
			p.number, p.start, p.end = p.number+1, p.end, p.end+1
			for p.end < p.total && tie(w.rows[p.start], w.rows[p.end], columns) {
				p.end++
			}
			for i := p.start; i < p.end; i++ {
				w.results[i] = value(p)
			}
		}
		return nil
	}
}

func (w window) tieColumns() ([]rt.Value, error) {
	columns := w.sc.Values(len(w.args))
	for i := range columns {
		column, err := intArgument(w.args, i, 0, "a column that decides ties")
		if err != nil {
			return nil, err
		}
		if len(w.rows) > 0 && !slices.ContainsFunc(w.rows, func(row rt.Tuple) bool { return uint(column) < uint(len(row)) }) {
			return nil, fmt.Errorf("the bag has no column %d; columns count from 0", column)
		}
		columns[i] = rt.LongValue(int64(column))
	}
	return columns, nil
}

func tie(a, b rt.Tuple, columns []rt.Value) bool {
	for _, column := range columns {
		if i := int(column.Long()); !rt.EqualValue(a.At(i), b.At(i)) {
			return false
		}
	}
	return len(columns) > 0 || rt.CompareTuple(a, b) == 0
}

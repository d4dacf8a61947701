package piggybank

import (
	"strings"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/builtin"
)

// findWindowAggregate returns nil for an unknown name.
func findWindowAggregate(name string) windowFunc {
	switch strings.Replace(name, "(bytearray)", "(double)", 1) {
	case "count":
		return sliding[builtin.Count](asItIs, rt.LongValue)
	case "sum(int)", "sum(long)":
		return sliding[builtin.LongSum](rt.Value.ToLong, orNull(rt.LongValue))
	case "sum(float)", "sum(double)":
		return sliding[builtin.DoubleSum](rt.Value.ToDouble, orNull(rt.DoubleValue))
	case "sum(bigdecimal)":
		return sliding[builtin.BigDecimalSum](rt.Value.ToDecimal, orNull(rt.DecimalValue))
	case "avg(int)", "avg(long)":
		return sliding[builtin.LongAvg](rt.Value.ToLong, orNull(rt.DoubleValue))
	case "avg(float)", "avg(double)":
		return sliding[builtin.DoubleAvg](rt.Value.ToDouble, orNull(rt.DoubleValue))
	case "avg(bigdecimal)":
		return sliding[builtin.BigDecimalAvg](rt.Value.ToDecimal, orNull(rt.DecimalValue))
	case "min(int)":
		return sliding[builtin.IntMin](rt.Value.ToInt, orNull(rt.IntValue))
	case "min(long)":
		return sliding[builtin.LongMin](rt.Value.ToLong, orNull(rt.LongValue))
	case "min(float)":
		return sliding[builtin.FloatMin](rt.Value.ToFloat, orNull(rt.FloatValue))
	case "min(double)":
		return sliding[builtin.DoubleMin](rt.Value.ToDouble, orNull(rt.DoubleValue))
	case "min(bigdecimal)":
		return sliding[builtin.BigDecimalMin](rt.Value.ToDecimal, orNull(rt.DecimalValue))
	case "min(chararray)":
		return sliding[builtin.StringMin](rt.Value.ToText, orNull(keptText))
	case "max(int)":
		return sliding[builtin.IntMax](rt.Value.ToInt, orNull(rt.IntValue))
	case "max(long)":
		return sliding[builtin.LongMax](rt.Value.ToLong, orNull(rt.LongValue))
	case "max(float)":
		return sliding[builtin.FloatMax](rt.Value.ToFloat, orNull(rt.FloatValue))
	case "max(double)":
		return sliding[builtin.DoubleMax](rt.Value.ToDouble, orNull(rt.DoubleValue))
	case "max(bigdecimal)":
		return sliding[builtin.BigDecimalMax](rt.Value.ToDecimal, orNull(rt.DecimalValue))
	case "max(chararray)":
		return sliding[builtin.StringMax](rt.Value.ToText, orNull(keptText))
	}
	return nil
}

func asItIs(v rt.Value, _ *rt.Scratch) (rt.Value, bool) { return v, true }

// keptText copies a result that its aggregate would overwrite at the next row.
func keptText(text string) rt.Value { return rt.TextValue(strings.Clone(text)) }

func orNull[T any](box func(T) rt.Value) func(rt.Opt[T]) rt.Value {
	return func(x rt.Opt[T]) rt.Value {
		if !x.Ok {
			return rt.Value{}
		}
		return box(x.V)
	}
}

// aggregate is a pointer to the state S of a builtin that takes values of T and gives an R.
type aggregate[S, T, R any] interface {
	*S
	Add(T)
	Merge(*S)
	Result() R
}

// narrowFrame is the widest frame that is added up afresh for each row, so that doubles round just as in Pig.
const narrowFrame = 32

// sliding aggregates each row's frame in linear time overall. An aggregate cannot forget a row, so a frame
// is kept in two parts: rows before split, with a state for each suffix of them, and one state for the rest.
func sliding[S, T, R any, P aggregate[S, T, R]](read func(rt.Value, *rt.Scratch) (T, bool), box func(R) rt.Value) windowFunc {
	// A worker has its own Over, so calls can share these.
	var empty, rest, whole S
	var suffixes []S // suffixes[i] covers the last i rows before split
	return func(w window) error {
		add := func(state *S, row int) {
			if x, ok := read(w.rows[row].At(0), w.sc); ok {
				P(state).Add(x)
			}
		}
		split, next := 0, 0
		rest, suffixes = empty, append(suffixes[:0], empty)
		for row := range w.rows {
			start, end := w.frame(row)
			if start > split {
				if split = start; end-start > narrowFrame {
					split = end
				}
				rest, next, suffixes = empty, split, suffixes[:1]
				for i := 1; i <= split-start; i++ {
					suffixes = append(suffixes, empty)
					add(&suffixes[i], split-i)
					P(&suffixes[i]).Merge(&suffixes[i-1])
				}
			}
			for ; next < end; next++ {
				add(&rest, next)
			}
			whole = empty
			P(&whole).Merge(&suffixes[split-start])
			P(&whole).Merge(&rest)
			w.results[row] = box(P(&whole).Result())
		}
		return nil
	}
}

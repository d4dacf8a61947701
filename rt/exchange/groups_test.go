package exchange_test

import (
	"fmt"
	"hash/crc32"
	"testing"

	"github.com/pig2go/pig2go/rt/exchange"
	"github.com/pig2go/pig2go/rt/job"
)

func TestGroups(t *testing.T) {
	forEachCase(t, func(t *testing.T, s setting, rows func() []row) {
		for i, options := range orders {
			inputs := [][]row{rows(), nil, rows()}[:1+i%2*2]
			if i == 0 {
				inputs = append(inputs, rows())
			}
			var outs []*output
			s.run(t, func(b *job.Batch) {
				groups := exchange.NewGroups(b, site, len(inputs), options)
				for input, rows := range inputs {
					feedUnion(b, groups, input, rows)
				}
				for range 2 {
					outs = append(outs, drain(b, groups, each(func(g exchange.Group) string { return formatGroup(g, len(inputs)) })))
				}
			})
			want := each(func(g *group) string { return fmt.Sprint(g.key, g.values) })(cogroup(options, inputs...))
			for _, out := range outs {
				out.check(t, want, options.Ordered || s.small())
			}
		}
	})
}

// formatGroup keeps borrowed values until the end, as a bag does, and restarts each cursor.
func formatGroup(g exchange.Group, inputs int) string {
	values := make([][]string, inputs)
	for input := range values {
		var borrowed [][]byte
		for c := g.Rows(input); c.Next(); {
			borrowed = append(borrowed, c.Value())
		}
		again := 0
		for c := g.Rows(input); c.Next(); {
			again++
		}
		if again != len(borrowed) || again != g.Len(input) {
			return fmt.Sprint("lengths differ: ", len(borrowed), again, g.Len(input))
		}
		values[input] = each(func(b []byte) string { return string(b) })(borrowed)
	}
	return fmt.Sprint(bareKey(g.Key()), values)
}

// totals is a state that does not depend on order, and holds a pointer.
type totals struct{ sums *[2]uint32 }

func TestAggregation(t *testing.T) {
	forEachCase(t, func(t *testing.T, s setting, rows func() []row) {
		inputs := [][]row{rows(), rows()}
		for _, options := range orders {
			var out *output
			s.run(t, func(b *job.Batch) {
				a := exchange.NewAggregation(b, site, exchange.Aggregate[totals]{
					Options: options, Inputs: 2,
					Init: func(s *totals) { s.sums = new([2]uint32) },
					Add: func(*job.Worker) func(int, []exchange.Record, []*totals) {
						return func(input int, records []exchange.Record, states []*totals) {
							for i, r := range records {
								states[i].sums[input] += crc32.ChecksumIEEE(r.Value())
							}
						}
					},
					Merge: func(into, from *totals) {
						into.sums[0] += from.sums[0]
						into.sums[1] += from.sums[1]
					},
				})
				a.ReadOnce()
				feedUnion(b, a, 0, inputs[0])
				feed(b, a, 1, inputs[1])
				out = drain(b, a, each(func(r exchange.Result[totals]) string { return fmt.Sprint(bareKey(r.Key()), *r.State.sums) }))
			})
			out.check(t, each(func(g *group) string {
				var sums [2]uint32
				for input, values := range g.values {
					for _, value := range values {
						sums[input] += crc32.ChecksumIEEE([]byte(value))
					}
				}
				return fmt.Sprint(g.key, sums)
			})(cogroup(options, inputs...)), options.Ordered || s.small())
		}
	})
}

func TestAggregationInOrder(t *testing.T) {
	forEachCase(t, func(t *testing.T, s setting, rows func() []row) {
		input := rows()
		for _, options := range orders {
			var out *output
			s.run(t, func(b *job.Batch) {
				a := exchange.NewAggregation(b, site, exchange.Aggregate[[]string]{
					Options: options, InOrder: true, KeepValue: true,
					Add: func(*job.Worker) func(int, []exchange.Record, []*[]string) {
						return func(_ int, records []exchange.Record, states []*[]string) {
							for i, r := range records {
								*states[i] = append(*states[i], string(r.Value()))
							}
						}
					},
				})
				feedUnion(b, a, 0, input)
				out = drain(b, a, each(func(r exchange.Result[[]string]) string {
					return fmt.Sprint(string(r.Key()), string(r.Value()), *r.State)
				}))
			})
			want := each(func(g *group) string { return fmt.Sprint(g.key, g.values[0][0], g.values[0]) })(cogroup(options, input))
			out.check(t, want, options.Ordered || s.small())
		}
	})
}

func TestDistinct(t *testing.T) {
	forEachCase(t, func(t *testing.T, s setting, rows func() []row) {
		input := rows()
		var out *output
		s.run(t, func(b *job.Batch) {
			a := exchange.NewAggregation(b, site, exchange.Aggregate[struct{}]{})
			feed(b, a, 0, input)
			out = drain(b, a, each(func(r exchange.Result[struct{}]) string { return string(r.Key()) }))
		})
		out.check(t, each(func(g *group) string { return g.key })(cogroup(exchange.Options{}, input)), s.small())
	})
}

func TestKeepValueWithWorkersTables(t *testing.T) {
	forEachCase(t, func(t *testing.T, s setting, rows func() []row) {
		input := rows()
		for _, options := range orders {
			var out *output
			s.run(t, func(b *job.Batch) {
				a := exchange.NewAggregation(b, site, exchange.Aggregate[int]{
					Options: options, KeepValue: true,
					Add: func(*job.Worker) func(int, []exchange.Record, []*int) {
						return func(_ int, _ []exchange.Record, states []*int) {
							for _, count := range states {
								*count++
							}
						}
					},
					Merge: func(into, from *int) { *into += *from },
				})
				feedUnion(b, a, 0, input)
				out = drain(b, a, each(func(r exchange.Result[int]) string { return fmt.Sprint(string(r.Value()), " ", *r.State) }))
			})
			want := each(func(g *group) string { return fmt.Sprint(g.values[0][0], " ", len(g.values[0])) })(cogroup(options, input))
			out.check(t, want, options.Ordered || s.small())
		}
	})
}

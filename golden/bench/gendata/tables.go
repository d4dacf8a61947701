package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// generator draws the values that the tables share. Users, words, cities and hosts are skewed, as real keys are.
type generator struct {
	*rand.Rand
	scale                  float64
	names                  []string
	user, word, city, host func() string
}

func newGenerator(seed uint64, scale float64) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 2)), scale: scale}
	g.names = g.distinct(g.scaled(600_000), 6, 18)
	vocabulary := g.distinct(200_000, 2, 12)
	for i := 7; i < len(vocabulary); i += 50 {
		vocabulary[i] += "é"
	}
	g.user, g.word = g.skewed(g.names, 2000), g.skewed(vocabulary, 2)
	g.city, g.host = g.skewed(g.distinct(2000, 5, 14), 5), g.skewed(g.distinct(5000, 4, 12), 3)
	return g
}

func (g *generator) scaled(rows int) int { return max(1, int(float64(rows)*g.scale)) }

func (g *generator) distinct(n, shortest, longest int) []string {
	seen := map[string]bool{}
	var words []string
	for len(words) < n {
		letters := make([]byte, shortest+g.IntN(longest-shortest+1))
		for i := range letters {
			letters[i] = byte('a' + g.IntN(26))
		}
		if word := string(letters); !seen[word] {
			seen[word] = true
			words = append(words, word)
		}
	}
	return words
}

func (g *generator) skewed(from []string, flatHead float64) func() string {
	zipf := rand.NewZipf(g.Rand, 1.05, flatHead, uint64(len(from)-1))
	return func() string { return from[zipf.Uint64()] }
}

func (g *generator) orNull(percent int, s string) string {
	if g.IntN(100) < percent {
		return ""
	}
	return s
}

func (g *generator) pick(from ...string) string { return from[g.IntN(len(from))] }

func (g *generator) ip() string {
	return fmt.Sprintf("10.%d.%d.%d", g.IntN(32), g.IntN(256), g.IntN(256))
}

func (g *generator) moment(layout string) string {
	start := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	return start.Add(time.Duration(g.IntN(4*365*86400)) * time.Second).Format(layout)
}

func (g *generator) orderCount() int { return g.scaled(1_000_000) }

func orderKey(i int) int64 { return int64(i)*7919 + 1 }

func (g *generator) users() table {
	order := g.Perm(len(g.names))
	return table{"users.tsv", len(g.names)*5/6 + 1, func(w *bufio.Writer, i int) {
		fmt.Fprintf(w, "%s\t%d\t%s\t%s", g.names[order[i]], 18+g.IntN(60), g.city(), g.moment(time.DateOnly))
	}}
}

func (g *generator) visits() table {
	return table{"visits.tsv", g.scaled(5_000_000), func(w *bufio.Writer, i int) {
		fmt.Fprintf(w, "%s\t%d\t%d\t%s\t%s\t%s\t%d.%02d\thttp://%s.example/%s/%d", g.orNull(2, g.user()), 1+g.IntN(4), g.IntN(600),
			g.orNull(10, g.word()), g.ip(), g.moment(time.DateTime), g.IntN(500), g.IntN(100), g.host(), g.word(), i)
	}}
}

func (g *generator) orders() table {
	order := g.Perm(g.orderCount())
	return table{"orders.tbl", len(order), func(w *bufio.Writer, i int) {
		fmt.Fprintf(w, "%d|%d|%s|%s|%s %s %s", orderKey(order[i]), g.IntN(len(order)/10+1), g.moment(time.DateOnly),
			g.pick("URGENT", "HIGH", "MEDIUM", "LOW", "NONE"), g.word(), g.word(), g.word())
	}}
}

func (g *generator) items() table {
	return table{"items.tbl", g.scaled(4_000_000), func(w *bufio.Writer, _ int) {
		fmt.Fprintf(w, "%d|%d|%d|%d.%02d|0.%02d|0.%02d|%s|%s|%s|%s|%s %s %s", orderKey(g.IntN(g.orderCount())), g.IntN(200_000), 1+g.IntN(50),
			900+g.IntN(100_000), g.IntN(100), g.IntN(11), g.IntN(9), g.pick("A", "N", "R"), g.pick("F", "O"),
			g.moment(time.DateOnly), g.pick("AIR", "MAIL", "RAIL", "SHIP", "TRUCK"), g.word(), g.word(), g.word())
	}}
}

func (g *generator) text() table {
	return table{"text.txt", g.scaled(1_500_000), func(w *bufio.Writer, _ int) {
		fmt.Fprint(w, g.word())
		for range 3 + g.IntN(18) {
			fmt.Fprint(w, " ", g.word())
		}
	}}
}

func (g *generator) accessLog() table {
	return table{"access.log", g.scaled(2_000_000), func(w *bufio.Writer, _ int) {
		fmt.Fprintf(w, `%s - - [%s] "%s /%s/%s HTTP/1.1" %s %d`, g.ip(), g.moment("02/Jan/2006:15:04:05 -0700"),
			g.pick("GET", "GET", "GET", "POST"), g.host(), g.word(), g.pick("200", "200", "200", "200", "304", "404", "500"), g.IntN(90_000))
	}}
}

func (g *generator) pages() table {
	return table{"pages.tsv", g.scaled(1_500_000), func(w *bufio.Writer, i int) {
		links := make([]string, 1+g.IntN(8))
		for j := range links {
			links[j] = fmt.Sprintf("(%s,%d)", g.host(), g.IntN(100))
		}
		fmt.Fprintf(w, "%d\t[lang#%s,topic#%s,author#%s]\t{%s}", i, g.pick("en", "en", "de", "fr", "ja"), g.word(), g.user(), strings.Join(links, ","))
	}}
}

func (g *generator) events() table {
	return table{"events.json", g.scaled(1_500_000), func(w *bufio.Writer, i int) {
		fmt.Fprintf(w, `{"id":%d,"user":"%s","kind":"%s","city":"%s","amount":%d.%02d,"note":"%s \"%s\" %s"}`, i, g.user(),
			g.pick("view", "view", "cart", "buy"), g.city(), g.IntN(300), g.IntN(100), g.word(), g.word(), g.word())
	}}
}

package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"time"
)

// fleet draws the tables of a delivery company. Beside the everyday ones they have long keys,
// one very hot key, wide rows, other alphabets, quotes, compression and many small files.
type fleet struct {
	*generator
	riders, zones, routes, stations []string
}

const (
	depotCount   = 300
	sensorCount  = 59
	shardCount   = 4000
	hotZone      = "central"
	hotZoneShare = 60
)

func fleetTables(seed uint64, scale float64) []table {
	f := &fleet{generator: &generator{Rand: rand.New(rand.NewPCG(seed, 3)), scale: scale}}
	f.zones, f.stations = append(f.distinct(3000, 5, 12), hotZone), f.distinct(800, 3, 9)
	for range f.scaled(400_000) {
		f.riders = append(f.riders, fmt.Sprintf("%08x-%04x-%04x-%04x-%012x", f.Uint32(), f.IntN(1<<16), f.IntN(1<<16), f.IntN(1<<16), f.Int64N(1<<48)))
	}
	for _, street := range f.distinct(100_000, 6, 20) {
		side := f.pick("north", "south", "east", "west")
		f.routes = append(f.routes, fmt.Sprintf("routes/%s/%s/%s/stop-%d/bay-%d", f.pick(f.zones...), side, street, f.IntN(9000), f.IntN(40)))
	}
	tables := []table{f.trips(), f.drivers(), f.depots(), f.zoneRates(), f.readings(), f.reviews(), f.payments(), f.scans("scans.tsv.gz", 3_000_000)}
	for i := range shardCount {
		tables = append(tables, f.scans(fmt.Sprintf("shards/%04d.tsv", i), 400))
	}
	return tables
}

func (f *fleet) driverCount() int { return f.scaled(60_000) }

func (f *fleet) trips() table {
	return table{"trips.tsv", f.scaled(3_000_000), func(w *bufio.Writer, i int) {
		zone := hotZone
		if f.IntN(100) >= hotZoneShare {
			zone = f.pick(f.zones...)
		}
		day := time.Date(2024, 1, 1+f.IntN(730), 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		fmt.Fprintf(w, "%d\t%d\t%s\t%s\t%s\t%s\t%d\t%d.%02d\t%s", 9_000_000_000+i*3, f.IntN(f.driverCount()), f.pick(f.riders...), zone,
			f.pick(f.routes...), day, 1+f.IntN(120), 3+f.IntN(200), f.IntN(100), f.orNull(40, fmt.Sprintf("%d.%d", f.IntN(10), f.IntN(10))))
	}}
}

// drivers lacks some that have trips, and has some that have none.
func (f *fleet) drivers() table {
	names := f.distinct(f.driverCount(), 6, 14)
	return table{"drivers.tsv", len(names), func(w *bufio.Writer, i int) {
		fmt.Fprintf(w, "%d\t%s\t%d\t%d.%d", i+len(names)/10, names[i], f.IntN(depotCount), 1+f.IntN(4), f.IntN(10))
	}}
}

func (f *fleet) depots() table {
	return table{"depots.tsv", depotCount, func(w *bufio.Writer, i int) {
		fmt.Fprintf(w, "%d\t%s\t%s", i, f.pick(f.stations...), f.pick("coast", "hills", "plain", "delta", "islands"))
	}}
}

func (f *fleet) zoneRates() table {
	return table{"zones.tsv", len(f.zones), func(w *bufio.Writer, i int) {
		fmt.Fprintf(w, "%s\t%d\t%s", f.zones[i], 20+f.IntN(80), f.pick("inner", "outer", "remote"))
	}}
}

func (f *fleet) readings() table {
	return table{"readings.tsv", f.scaled(600_000), func(w *bufio.Writer, _ int) {
		fmt.Fprint(w, f.IntN(5000))
		for range sensorCount {
			fmt.Fprint(w, "\t", f.IntN(20_000)-10_000)
		}
	}}
}

func (f *fleet) reviews() table {
	alphabets := map[string]string{"ru": "абвгдежзиклмнопрстуфшыяДКМПС", "ja": "あいうえおかきくけこさしすせそ配送荷物早遅", "fr": "abcdeéèêfgilmnoôprstuùçÉAL"}
	words := map[string]func() string{}
	for _, language := range []string{"fr", "ja", "ru"} {
		letters, vocabulary := []rune(alphabets[language]), make([]string, 30_000)
		for i := range vocabulary {
			for range 2 + f.IntN(7) {
				vocabulary[i] += string(letters[f.IntN(len(letters))])
			}
		}
		words[language] = f.skewed(vocabulary, 2)
	}
	return table{"reviews.tsv", f.scaled(1_000_000), func(w *bufio.Writer, i int) {
		language := f.pick("fr", "ja", "ru")
		fmt.Fprintf(w, "%d\t%s\t%d\t%s", i, language, 1+f.IntN(5), words[language]())
		for range 2 + f.IntN(12) {
			fmt.Fprint(w, " ", words[language]())
		}
	}}
}

func (f *fleet) payments() table {
	return table{"payments.csv", f.scaled(2_500_000), func(w *bufio.Writer, i int) {
		if i == 0 {
			fmt.Fprintln(w, "id,payee,memo,cents,currency")
		}
		fmt.Fprintf(w, `%d,"%s, %s","paid ""%s"", ref %d",%d,%s`,
			i, f.pick(f.stations...), f.pick("Ltd", "Inc", "GmbH"), f.pick(f.zones...), f.Uint32(), f.IntN(1_000_000), f.pick("EUR", "USD", "JPY"))
	}}
}

func (f *fleet) scans(name string, rows int) table {
	return table{name, f.scaled(rows), func(w *bufio.Writer, _ int) {
		fmt.Fprintf(w, "%d\t%s\t%s\t%d", f.Int64N(1e12), f.pick(f.stations...), f.pick("sorted", "loaded", "delivered", "returned"), f.IntN(30_000))
	}}
}

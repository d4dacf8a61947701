// Gendata writes the benchmark's input files.
//
//	go run ./golden/bench/gendata [-scale 1] [-seed 1] DIR
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	scale := flag.Float64("scale", 1, "size; 1 is about 1.6 GB")
	seed := flag.Uint64("seed", 1, "random seed")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: gendata [-scale 1] [-seed 1] DIR")
		os.Exit(2)
	}
	if err := writeAll(flag.Arg(0), newGenerator(*seed, *scale)); err != nil {
		fmt.Fprintln(os.Stderr, "gendata:", err)
		os.Exit(1)
	}
}

func writeAll(dir string, g *generator) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	// The tables share one stream of random numbers, so their order is part of the data.
	for _, describe := range []func() table{g.users, g.visits, g.orders, g.items, g.text, g.accessLog, g.pages, g.events} {
		if err := describe().write(dir); err != nil {
			return err
		}
	}
	return nil
}

// table is one file. Its row function writes a line without the line end.
type table struct {
	name string
	rows int
	row  func(w *bufio.Writer, i int)
}

func (t table) write(dir string) error {
	file, err := os.Create(filepath.Join(dir, t.name))
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(file, 1<<20)
	for i := range t.rows {
		t.row(w, i)
		fmt.Fprintln(w)
	}
	return errors.Join(w.Flush(), file.Close())
}

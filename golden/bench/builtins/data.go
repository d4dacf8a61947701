package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

// input is a file that recipes read, each of whose columns has a name of its own.
type input struct {
	file, schema string
	line         func(r *rand.Rand) string
}

const blankFile = "blank"

var words = []string{"alpha", "Bravo", "charlie", "delta", "Echo", "foxtrot", "golf", "hotel"}

func word(r *rand.Rand) string { return words[r.IntN(len(words))] }

func moment(r *rand.Rand) time.Time { return time.Unix(1_600_000_000+r.Int64N(1e8), 0).UTC() }

func address(r *rand.Rand) string {
	return fmt.Sprintf("http://www.google.com/search?q=%s+%s&n=%d", word(r), word(r), r.IntN(1000))
}

func commonLog(r *rand.Rand) string {
	return fmt.Sprintf(`10.0.%d.%d - - [%s] "GET /%s HTTP/1.1" 200 %d`, r.IntN(256), r.IntN(256), moment(r).Format(logTime), word(r), r.IntN(1e5))
}

const logTime = "02/Jan/2006:15:04:05 -0700"

var plain = input{"plain", "k:int, i:int, l:long, f:float, d:double, s:chararray", func(r *rand.Rand) string {
	return fmt.Sprintf("%d\t%d\t%d\t%.2f\t%.4f\t%s %s %d", 1+r.IntN(4), r.IntN(1e5), r.Int64N(1e12), r.Float64()*100, r.Float64(), word(r), word(r), r.IntN(1000))
}}

var inputs = []input{
	plain,
	{"bytes", "raw:bytearray", address},
	{"objects", "json:chararray", func(r *rand.Rand) string {
		return fmt.Sprintf(`{"name":%q,"n":%d,"ok":true}`, word(r), r.IntN(1000))
	}},
	{"big", "k:int, bi:biginteger, bd:bigdecimal", func(r *rand.Rand) string {
		return fmt.Sprintf("%d\t%d\t%.3f", 1+r.IntN(4), r.Int64N(1e12), r.Float64()*1e6)
	}},
	{"times", "k:int, t:datetime, t2:datetime, iso:chararray, day:chararray, stamp:chararray", func(r *rand.Rand) string {
		at := moment(r)
		return fmt.Sprintf("%d\t%s\t%s\t%[2]s\t%[4]s\t%[5]s", 1+r.IntN(4), at.Format(time.RFC3339), moment(r).Format(time.RFC3339), at.Format("20060102"), at.Format(logTime))
	}},
	{"nested", "b:{(n:long, w:chararray)}, b2:{(n:long, w:chararray)}, m:map[chararray]", func(r *rand.Rand) string {
		return fmt.Sprintf("{(%d,%s),(5,b),(6,c),(7,d)}\t{(1,a),(5,b),(7,d),(8,e)}\t[a#%[2]s,b#x,c#y]", r.IntN(5), word(r))
	}},
	{"web", "url:chararray, xml:chararray", func(r *rand.Rand) string {
		return fmt.Sprintf("%s\t<a><b>%s</b><b>%s</b><c n=\"%d\"/></a>", address(r), word(r), word(r), r.IntN(1000))
	}},
	{"common.log", "", commonLog},
	{"combined.log", "", func(r *rand.Rand) string { return commonLog(r) + ` "` + address(r) + `" "Mozilla/5.0"` }},
}

func writeInputs(dir string, rows int) error {
	err := errors.Join(os.WriteFile(filepath.Join(dir, blankFile), nil, 0o600), os.WriteFile(filepath.Join(dir, "keys"), []byte("7\n8\n"), 0o600))
	for _, in := range inputs {
		err = errors.Join(err, in.write(dir, rows))
	}
	return err
}

func (in input) write(dir string, rows int) error {
	file, err := os.Create(filepath.Join(dir, in.file))
	if err != nil {
		return err
	}
	w, r := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 2))
	for range rows {
		fmt.Fprintln(w, in.line(r))
	}
	return errors.Join(w.Flush(), file.Close())
}

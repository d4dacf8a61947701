// Package forms holds a UDF of each form that the benchmark times.
package forms

import (
	"errors"
	"iter"
	"strconv"
	"strings"
)

// Rate is the revenue for each minute.
func Rate(revenue float64, seconds int32) float64 { return revenue * 60 / float64(seconds+1) }

// HasSuffix is ENDSWITH.
//
//pig2go:borrows
func HasSuffix(s, suffix string) bool { return strings.HasSuffix(s, suffix) }

// HasSuffixCopied is HasSuffix without the promise that saves a copy.
func HasSuffixCopied(s, suffix string) bool { return strings.HasSuffix(s, suffix) }

// Total is SUM.
type Total struct{ sum int64 }

// Add takes in a value.
func (t *Total) Add(n int32) { t.sum += int64(n) }

// Merge takes in another total.
func (t *Total) Merge(other *Total) { t.sum += other.sum }

// Result returns the total.
func (t *Total) Result() int64 { return t.sum }

// Number counts rows, as RANK does.
type Number struct{ last int64 }

// Exec returns the next number.
func (n *Number) Exec() int64 {
	n.last++
	return n.last
}

// Octets gives the parts of an address.
//
//pig2go:borrows
func Octets(ip string) iter.Seq[string] { return strings.SplitSeq(ip, ".") }

// Visit is a line of visits.tsv.
//
//pig2go:borrows
type Visit struct {
	User    string  `pig:"user"`
	Action  int     `pig:"action"`
	Seconds int     `pig:"seconds"`
	Term    string  `pig:"term"`
	IP      string  `pig:"ip"`
	At      string  `pig:"at"`
	Revenue float64 `pig:"revenue"`
	URL     string  `pig:"url"`
}

// Inflate reads a line.
func (v *Visit) Inflate(line string) error {
	var fields [8]string
	for i := range fields {
		fields[i], line, _ = strings.Cut(line, "\t")
	}
	var errs [3]error
	v.User, v.Term, v.IP, v.At, v.URL = fields[0], fields[3], fields[4], fields[5], fields[7]
	v.Action, errs[0] = strconv.Atoi(fields[1])
	v.Seconds, errs[1] = strconv.Atoi(fields[2])
	v.Revenue, errs[2] = strconv.ParseFloat(fields[6], 64)
	return errors.Join(errs[:]...)
}

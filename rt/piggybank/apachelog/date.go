// Package apachelog has Piggybank's functions on the fields of web server logs.
package apachelog

import (
	"cmp"
	"errors"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/joda"
)

// DateExtractor gives the yyyy-MM-dd date, in GMT, of an access log's timestamp, or null if it cannot be read.
// DEFINE may give an output pattern, or input and output patterns and perhaps a zone, as SimpleDateFormat has them.
//
//pig2go:name org.apache.pig.piggybank.evaluation.util.apachelogparser.DateExtractor
//pig2go:parallel
type DateExtractor struct {
	in, out *joda.Pattern
	zone    *joda.Zone
}

// NewDateExtractor takes the arguments of DEFINE.
func NewDateExtractor(args ...string) (*DateExtractor, error) {
	in, out, zone := "dd/MMM/yyyy:HH:mm:ss Z", "yyyy-MM-dd", "GMT"
	switch len(args) {
	case 0:
	case 1:
		out = args[0]
	case 2:
		in, out = args[0], args[1]
	case 3:
		in, out, zone = args[0], args[1], args[2]
	default:
		return nil, errors.New("it takes three arguments at most: an input pattern, an output pattern and a zone")
	}
	d := &DateExtractor{joda.CompileLegacy(in), joda.CompileLegacy(out), joda.CompileLegacyZone(zone)}
	return d, cmp.Or(d.in.Err(), d.out.Err(), d.zone.Err())
}

// Exec gives the date.
func (d *DateExtractor) Exec(sc *rt.Scratch, ctx *rt.Context, timestamp string) rt.Opt[string] {
	t, err := d.in.Parse(timestamp, d.zone, joda.KeepNoZone)
	if err != nil {
		ctx.Warn("DateExtractor gives null for text that does not fit its input pattern")
		return rt.Opt[string]{}
	}
	return rt.Some(sc.Close(d.out.Append(sc.Open(), t)))
}

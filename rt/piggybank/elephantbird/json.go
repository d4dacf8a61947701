// Package elephantbird has the functions of Twitter's elephant-bird library.
package elephantbird

import (
	"sync"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/format/pigjson"
)

var parsers = sync.Pool{New: func() any { return new(pigjson.ObjectParser) }}

// JSONStringToMap gives a JSON object as a map of chararrays, in which an inner object or array is its JSON text.
// Anything but an object gives null and a warning.
//
//pig2go:name com.twitter.elephantbird.pig.piggybank.JsonStringToMap
//pig2go:schema json:map[chararray]
func JSONStringToMap(sc *rt.Scratch, ctx *rt.Context, text string) rt.Opt[rt.Map[rt.Value]] {
	parser := parsers.Get().(*pigjson.ObjectParser)
	defer parsers.Put(parser)
	object, ok := parser.Flat(sc, text)
	if !ok {
		ctx.Warn("the text is not a JSON object")
		return rt.Opt[rt.Map[rt.Value]]{}
	}
	return rt.Some(object)
}

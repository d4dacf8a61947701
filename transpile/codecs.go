package transpile

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pig2go/pig2go/rt/codec"
	"github.com/pig2go/pig2go/rt/fsys"
	"github.com/pig2go/pig2go/transpile/optimize"
	"github.com/pig2go/pig2go/transpile/plan"
)

// zstd is the one codec that is too large to link into every program.
const (
	zstd       = "zstd"
	zstdEnding = ".zst"
)

// codecs names the packages below rt/codec that a program is asked to have, or shows a need of.
func (l linking) codecs(r *optimize.Result) []string {
	named := func(text string) bool {
		return strings.Contains(text, zstdEnding) || strings.Contains(text, codec.ZstdClass)
	}
	sets := func(step plan.Step) bool {
		command, ok := step.(*plan.Command)
		return ok && command.Name == "set" && named(command.Line)
	}
	if l.zstd || slices.ContainsFunc(locationsOf(r), named) || slices.ContainsFunc(r.Steps, sets) ||
		slices.ContainsFunc(r.Program.LocalInputs, holdsZstd) {
		return []string{zstd}
	}
	return nil
}

func holdsZstd(location string) bool {
	dir, _ := filepath.Abs(".")
	listing, _ := fsys.Resolver{Dir: dir}.List(location) // an input that cannot be listed is for the run to report
	return slices.ContainsFunc(listing.Files, func(file fsys.File) bool { return path.Ext(file.Name) == zstdEnding })
}

package builtin

import (
	"errors"
	"strings"

	"github.com/pig2go/pig2go/rt"
)

// Assert gives true if its condition is true. Otherwise it fails the run, with the message if there is one.
//
//pig2go:name Assert
//pig2go:volatile
func Assert(condition rt.Opt[bool], message ...rt.Value) (bool, error) {
	if condition.Ok && condition.V {
		return true, nil
	}
	parts := []string{"Assertion violated"}
	for _, part := range message {
		parts = append(parts, part.String())
	}
	return false, errors.New(strings.Join(parts, ": "))
}

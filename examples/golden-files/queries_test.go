package queries

import (
	"flag"
	"testing"

	"github.com/pig2go/pig2go/pigtest"
)

var update = flag.Bool("update", false, "rewrite the answers of the cases that differ")

func TestScripts(t *testing.T) { pigtest.Test(t, "tests", pigtest.Options{Update: *update}) }

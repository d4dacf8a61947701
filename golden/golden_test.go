package golden

import (
	"flag"
	"strings"
	"testing"

	"github.com/pig2go/pig2go/pigtest"
)

var (
	update = flag.Bool("update", false, "rewrite the snapshots, and the want files of the cases that differ")
	flags  = flag.String("flags", "", "run each case once more with these run flags")
	tuning = flag.String("tuning", "", "run each case once more with this PIG2GO_TUNING")
)

// variants make a few rows take the paths of many: several splits, short reads and batches, and spills.
var variants = []pigtest.Variant{
	{Flags: []string{"--workers", "1"}, Tuning: "split=4096,read=64,batch=3,flush=16"},
	{Flags: []string{"--workers", "8", "--memory", "64K"}, Tuning: "small=0,split=48,batch=2,partitions=4,range=4,task=64,table=2,block=64", Unordered: true},
}

func TestCases(t *testing.T) {
	options := pigtest.Options{Update: *update, Variants: variants}
	if *flags != "" || *tuning != "" {
		options.Variants = []pigtest.Variant{{Flags: strings.Fields(*flags), Tuning: *tuning, Unordered: true}}
	}
	pigtest.Test(t, "cases", options)
}

// The variants would make this case's input count as large, where the last digits of a sum are open.
func TestSmallSumsKeepRowOrder(t *testing.T) {
	pigtest.Test(t, "testdata/sums_in_row_order.txtar", pigtest.Options{Update: *update})
}

package golden

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/pig2go/pig2go/pigtest"
)

// TestRace builds one program with every form of UDF under the race detector, which fails a run that has a race.
// One is enough, as the first such build compiles the whole runtime again.
func TestRace(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector needs a build of its own")
	}
	t.Setenv("CGO_ENABLED", "1")
	if message, err := exec.Command("go", "build", "-race", "-trimpath", "runtime/race", "runtime/cgo").CombinedOutput(); err != nil {
		t.Skipf("the race detector is not available here: %s", message)
	}
	goFlags, err := exec.Command("go", "env", "GOFLAGS").Output()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOFLAGS", strings.TrimSpace("-race "+string(goFlags)))
	pigtest.Test(t, "cases/udfs/every_form_on_many_rows.txtar", pigtest.Options{Variants: []pigtest.Variant{
		{Flags: []string{"--workers", "4"}, Tuning: "small=0,split=512,task=512,batch=16,flush=64,partitions=8"},
		{Flags: []string{"--workers", "4", "--memory", "64K"}, Tuning: "small=0,split=512,task=512,partitions=8,table=4,block=256"},
	}})
}

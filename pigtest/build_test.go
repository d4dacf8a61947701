package pigtest

import (
	"strings"
	"testing"

	"github.com/pig2go/pig2go/transpile"
)

func TestCaseWhoseGoDoesNotBuildFailsAlone(t *testing.T) {
	batch := []*unit{{function: "Good", script: &transpile.Script{}}, {function: "Bad", script: &transpile.Script{}}}
	const head = "package cases\nimport \"github.com/pig2go/pig2go/rt/job\"\n"
	new(Suite).link(t.Context(), batch, map[*unit][]byte{
		batch[0]: []byte(head + "var GoodScript job.Script"),
		batch[1]: []byte(head + "var BadScript job.Script = mistake"),
	})
	if good := batch[0]; good.err != nil || good.binary == "" {
		t.Errorf("the good case has no binary: %v", good.err)
	}
	if err := batch[1].err; err == nil || !strings.Contains(err.Error(), "undefined: mistake") {
		t.Errorf("the bad case got %v", err)
	}
}

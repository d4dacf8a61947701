package transpile

import (
	"strings"
	"testing"

	"github.com/pig2go/pig2go/transpile/diag"
)

func TestPanicBecomesInternalError(t *testing.T) {
	script, diags := guarded(func(*diag.List) *Script { panic("broken rule") })
	if text := diags.Render(); script != nil || !strings.Contains(text, "internal error: broken rule (at transpile/guard_test.go:") {
		t.Errorf("got %v and %q", script, text)
	}
}

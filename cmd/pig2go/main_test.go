package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pig2go/pig2go/internal/cache"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"pig2go": main}) }

// TestCommands runs the sessions in testdata, each in a folder outside the checkout.
func TestCommands(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	// A session has no home folder, so it is told where Go's caches are.
	names := []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOTOOLCHAIN", "GOFLAGS"}
	values, err := exec.Command("go", append([]string{"env"}, names...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	shared := t.TempDir()
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			for i, value := range strings.Split(string(values), "\n")[:len(names)] {
				env.Setenv(names[i], value)
			}
			env.Setenv(cache.Variable, shared)
			env.Setenv("CHECKOUT", checkout)
			sums, err := os.ReadFile(filepath.Join(checkout, "go.sum"))
			return errors.Join(err, os.WriteFile(filepath.Join(env.WorkDir, "checkout.sum"), sums, 0o600))
		},
	})
}

// exits is the command `exits STATUS PROGRAM ARG...`, which expects a failure with that status.
func exits(session *testscript.TestScript, _ bool, args []string) {
	err := session.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		session.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

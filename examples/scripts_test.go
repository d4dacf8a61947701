package examples

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestScripts runs each NAME/NAME.pig from the repository's root, and expects it to print NAME/output.txt.
func TestScripts(t *testing.T) {
	pig2go := filepath.Join(t.TempDir(), "pig2go.exe")
	if message, err := exec.Command("go", "build", "-o", pig2go, "../cmd/pig2go").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, message)
	}
	for _, example := range []struct {
		name, needs string
		flags       []string
		slow        bool
	}{
		{name: "wordcount"},
		{name: "clicks", needs: "sh"},
		{name: "ranking"},
		{name: "sets"},
		{name: "structloader"},
		{name: "database", flags: []string{"-p", "db=" + filepath.ToSlash(filepath.Join(t.TempDir(), "shop.db"))}, slow: true},
	} {
		t.Run(example.name, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(cmp.Or(example.needs, "go")); err != nil {
				t.Skip(err)
			}
			if example.slow && testing.Short() {
				t.Skip("it downloads and compiles a database")
			}
			want, err := os.ReadFile(filepath.Join(example.name, "output.txt"))
			if err != nil {
				t.Fatal(err)
			}
			var messages strings.Builder
			script := filepath.Join("examples", example.name, example.name+".pig")
			command := exec.Command(pig2go, append(append([]string{"run"}, example.flags...), script)...)
			command.Dir, command.Stderr = "..", &messages
			if got, err := command.Output(); err != nil || string(got) != string(want) {
				t.Errorf("got %v and\n%s\nwant\n%s\nmessages:\n%s", err, got, want, &messages)
			}
		})
	}
}

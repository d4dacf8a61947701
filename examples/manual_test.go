package examples

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/pig2go/pig2go/pigtest"
)

var fencedBlock = regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```$")

// TestUDFPage joins the page's blocks into one case: its Go, its Pig and what that prints.
// A block with a second word on its fence is the input file of that name.
func TestUDFPage(t *testing.T) {
	page, err := os.ReadFile("../docs/udfs.md")
	if err != nil {
		t.Fatal(err)
	}
	joined := map[string][]byte{}
	archive := &txtar.Archive{Comment: []byte("order: exact\n")}
	for _, block := range fencedBlock.FindAllSubmatch(page, -1) {
		if language, name := string(block[1]), string(block[2]); name != "" {
			archive.Files = append(archive.Files, txtar.File{Name: name, Data: block[3]})
		} else {
			joined[language] = append(joined[language], block[3]...)
		}
	}
	for language, name := range map[string]string{"go": "udfs/udfs.go", "pig": "script.pig", "text": "want/stdout"} {
		if joined[language] == nil {
			t.Fatalf("the page has no %s block", language)
		}
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: joined[language]})
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "udfs.txtar"), txtar.Format(archive), 0o600); err != nil {
		t.Fatal(err)
	}
	pigtest.Test(t, dir, pigtest.Options{})
}

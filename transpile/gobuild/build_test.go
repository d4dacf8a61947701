package gobuild

import (
	"bytes"
	"context"
	"debug/elf"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/pig2go/pig2go/internal/cache"
)

func programOf(main string, packages ...Package) Program {
	return Program{Files: map[string][]byte{"main.go": []byte("package main\n" + main)}, Packages: packages}
}

func loosePackage(t *testing.T, source string) Package {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "udfs")
	if err := writeFile(filepath.Join(dir, "u.go"), []byte("package udfs\n"+source)); err != nil {
		t.Fatal(err)
	}
	return InFolder(dir)
}

func TestBinaryIsStaticAndReproducible(t *testing.T) {
	var binaries [2][]byte
	for i := range binaries {
		t.Setenv(cache.Variable, t.TempDir())
		pkg := loosePackage(t, "func F() {}")
		path, err := Builder{Target: Target{OS: "linux"}}.Build(context.Background(), programOf(`import "`+pkg.Path+`"; func main() { udfs.F() }`, pkg))
		if err != nil {
			t.Fatal(err)
		}
		binaries[i], _ = os.ReadFile(path)
	}
	if !bytes.Equal(binaries[0], binaries[1]) {
		t.Error("two builds of one program in different folders differ")
	}
	file, err := elf.NewFile(bytes.NewReader(binaries[0]))
	if err != nil || file.Section(".interp") != nil {
		t.Errorf("the binary is not a static one for Linux: %v", err)
	}
}

func TestFaults(t *testing.T) {
	broken := loosePackage(t, "func F() { undefined() }")
	for want, program := range map[Fault]Program{
		GeneratedCode: programOf("func main() { undefined() }"),
		UserCode:      programOf(`import "`+broken.Path+`"; func main() { udfs.F() }`, broken),
		Setup:         programOf(`import _ "example.com/absent"; func main() {}`),
	} {
		_, err := Builder{}.Build(context.Background(), program)
		if failure, ok := errors.AsType[*Error](err); !ok || failure.Fault != want {
			t.Errorf("got %v, want fault %d", err, want)
		}
	}
}

func TestStaleGeneratedFileIsLeftOut(t *testing.T) {
	pkg := loosePackage(t, "func F() {}")
	if err := writeFile(filepath.Join(pkg.Dir, "report_pig.go"), []byte("package udfs\nvar _ = renamed")); err != nil {
		t.Fatal(err)
	}
	if _, err := (Builder{}).Build(context.Background(), programOf(`import "`+pkg.Path+`"; func main() { udfs.F() }`, pkg)); err != nil {
		t.Error(err)
	}
}

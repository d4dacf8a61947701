package gobuild

import (
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/pig2go/pig2go"
	"github.com/pig2go/pig2go/internal/cache"
)

// loosePrefix starts the import path that is made up for a package outside any module.
const loosePrefix = "pig2go.local/"

// Package says where a package of the user's comes from.
type Package struct {
	// Path is the import path.
	Path string
	// Dir is the package's folder, if it was named by its folder.
	Dir string
	// Root is the folder of the module that holds or requires the package. It is empty
	// when the package was named by its import path from outside any module.
	Root string
	// Loose says that Root has no go.mod, and the package is given one that only the go command sees.
	Loose bool
	// Inputs are the files that can be edited and would change the package.
	Inputs []Input
}

// Input stands for the files and folders in Dir that match Patterns.
type Input struct {
	Dir      string
	Patterns []string
}

// SourcePatterns matches the files of a folder that the go command compiles.
func SourcePatterns() []string { return []string{"*.go", "*.[sSch]", "*.cc", "*.cpp", "*.syso"} }

// Locate finds a package by its folder, which may be relative to dir, or by its import path.
func Locate(dir, name string) (Package, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Package{}, err
	}
	folder := filepath.Clean(name)
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(dir, name)
	}
	if sources, _ := fs.Glob(os.DirFS(folder), "*.go"); len(sources) > 0 {
		return InFolder(folder), nil
	}
	if build.IsLocalImport(name) || filepath.IsAbs(name) {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return Package{}, fmt.Errorf("there is no folder %s", name)
		}
		return Package{}, fmt.Errorf("the folder %s has no Go files", name)
	}
	if module.CheckImportPath(name) != nil || strings.Contains(name, "...") {
		return Package{}, fmt.Errorf("%q is neither a folder of Go files nor an import path", name)
	}
	root, modulePath := enclosingModule(dir)
	if modulePath == pig2go.Module {
		if inside, ok := strings.CutPrefix(name, modulePath+"/"); ok && !strings.HasPrefix(inside+"/", "rt/") {
			return InFolder(filepath.Join(root, inside)), nil
		}
		root = ""
	}
	return Package{Path: name, Root: root}, nil
}

// InFolder returns the package in a folder, whose path is absolute.
func InFolder(folder string) Package {
	root, modulePath := enclosingModule(folder)
	if root == "" {
		// The path depends on the content alone, so that builds do not depend on where the folder is.
		digest := fingerprint([]Input{{Dir: folder, Patterns: SourcePatterns()}})
		base := regexp.MustCompile(`\W`).ReplaceAllString(filepath.Base(folder), "_")
		return Package{Path: loosePrefix + digest[:8] + "/" + base, Dir: folder, Root: folder, Loose: true}
	}
	importPath := path.Join(modulePath, filepath.ToSlash(strings.TrimPrefix(folder, root)))
	if modulePath == pig2go.Module {
		// A build has one copy of this module, the embedded one, so a package in a checkout stands alone.
		return Package{Path: importPath, Dir: folder, Root: folder, Loose: true}
	}
	return Package{Path: importPath, Dir: folder, Root: root}
}

// Importable reports whether code that pig2go does not build itself can import the package by its Path.
func (p Package) Importable() bool { return !strings.HasPrefix(p.Path, loosePrefix) }

// Fingerprint returns a digest of the present content of the package's Inputs.
func (p Package) Fingerprint() string { return fingerprint(p.Inputs) }

func fingerprint(inputs []Input) string {
	key := cache.NewKey()
	for _, input := range inputs {
		folder := os.DirFS(input.Dir)
		for _, pattern := range input.Patterns {
			// What cannot be read is left out here, and reported by the go command.
			matches, _ := fs.Glob(folder, pattern)
			for _, match := range matches {
				_ = fs.WalkDir(folder, match, func(name string, _ fs.DirEntry, _ error) error {
					key.Add(name).AddFile(filepath.Join(input.Dir, name))
					return nil
				})
			}
		}
	}
	return key.String()
}

// enclosingModule returns the folder and path of the module that dir is in, or empty strings.
func enclosingModule(dir string) (root, modulePath string) {
	file := findUpward(dir, "go.mod")
	content, err := os.ReadFile(file)
	if err != nil {
		return "", ""
	}
	return filepath.Dir(file), modfile.ModulePath(content)
}

// findUpward returns the nearest file of a name in dir or above it, or "".
// Like the go command, it ignores a stray one in the system's temporary folder.
func findUpward(dir, name string) string {
	for {
		file := filepath.Join(dir, name)
		if info, err := os.Stat(file); err == nil && !info.IsDir() && dir != filepath.Clean(os.TempDir()) {
			return file
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

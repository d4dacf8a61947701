package gobuild

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/pig2go/pig2go"
	"github.com/pig2go/pig2go/internal/cache"
)

// runtimeName is the name of the cache entry that holds the embedded runtime.
var runtimeName = sync.OnceValue(func() string {
	key := cache.NewKey()
	// Reading embedded files cannot fail.
	_ = eachRuntimeFile(func(name string, content []byte) error {
		key.Add(name).AddBytes(content)
		return nil
	})
	return key.Name("rt")
})

// unpackRuntime returns the folder of a module that holds the embedded runtime.
func unpackRuntime(store *cache.Cache) (string, error) {
	return store.Get(runtimeName(), func(dir string) error {
		return eachRuntimeFile(func(name string, content []byte) error {
			return writeFile(filepath.Join(dir, name), content)
		})
	})
}

// eachRuntimeFile visits the embedded files other than tests.
func eachRuntimeFile(visit func(name string, content []byte) error) error {
	return fs.WalkDir(pig2go.Source, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "testdata":
			return fs.SkipDir
		case entry.IsDir() || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		content, err := pig2go.Source.ReadFile(name)
		if err != nil {
			return err
		}
		return visit(name, content)
	})
}

func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o600)
}

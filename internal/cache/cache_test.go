package cache

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

func openEmpty(t *testing.T) *Cache {
	t.Helper()
	t.Setenv(Variable, t.TempDir())
	c, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestRacingMakersShareOneWholeEntry(t *testing.T) {
	c := openEmpty(t)
	var makers sync.WaitGroup
	for range 8 {
		makers.Go(func() {
			dir, err := c.Get(NewKey("x").Name("folder"), func(path string) error {
				return errors.Join(os.Mkdir(path, 0o700), os.WriteFile(filepath.Join(path, "file"), nil, 0o600))
			})
			if _, missing := os.Stat(filepath.Join(dir, "file")); err != nil || missing != nil {
				t.Error(err, missing)
			}
		})
	}
	makers.Wait()
	if entries, _ := os.ReadDir(c.dir); len(entries) != 1 {
		t.Errorf("the cache holds %v", entries)
	}
}

func TestTrim(t *testing.T) {
	c := openEmpty(t)
	files := []struct {
		name string
		age  time.Duration
		kept bool
	}{
		{NewKey("a").Name("bin"), 0, true},
		{NewKey("b").Name("bin"), time.Minute, true},
		{NewKey("c").Name("bin"), time.Hour, false},
		{tempPrefix + "1", time.Hour, true},
		{tempPrefix + "2", 2 * abandonedAfter, false},
		{"notes.txt", 2 * abandonedAfter, true},
	}
	for _, file := range files {
		path, when := filepath.Join(c.dir, file.name), time.Now().Add(-file.age)
		if err := errors.Join(os.WriteFile(path, make([]byte, 10), 0o600), os.Chtimes(path, when, when)); err != nil {
			t.Fatal(err)
		}
	}
	c.trim(10, maxEntries)
	for _, file := range files {
		if _, kept := c.Find(file.name); kept != file.kept {
			t.Errorf("%s, %v old: kept is %v", file.name, file.age, kept)
		}
	}
}

package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"strings"
	"testing/fstest"
	"time"
)

// shipped are the paths that go with the binary.
var shipped = []string{"README.md", "CHANGELOG.md", "LICENSE", "docs/*.md", "examples"}

// stamp is the time of every entry, so that an archive does not depend on when it is made.
var stamp = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// archive returns the name and content of an archive that holds one folder.
func archive(folder string, binary []byte, forWindows bool) (name string, content []byte, err error) {
	files, err := trackedFiles(folder)
	if err != nil {
		return "", nil, err
	}
	var out bytes.Buffer
	if forWindows {
		add(files, path.Join(folder, "pig2go.exe"), binary, 0o755)
		w := zip.NewWriter(&out)
		err = errors.Join(w.AddFS(files), w.Close())
		return folder + ".zip", out.Bytes(), err
	}
	add(files, path.Join(folder, "pig2go"), binary, 0o755)
	packed := gzip.NewWriter(&out)
	w := tar.NewWriter(packed)
	err = errors.Join(w.AddFS(files), w.Close(), packed.Close())
	return folder + ".tar.gz", out.Bytes(), err
}

// trackedFiles asks git for the shipped files, so that what a run of an example left behind stays out.
func trackedFiles(folder string) (fstest.MapFS, error) {
	list := exec.Command("git", append([]string{"ls-files", "-z", "--"}, shipped...)...)
	list.Stderr = os.Stderr
	names, err := list.Output()
	if err != nil {
		return nil, err
	}
	files := fstest.MapFS{}
	for name := range strings.FieldsFuncSeq(string(names), func(r rune) bool { return r == 0 }) {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		mode := fs.FileMode(0o644)
		if bytes.HasPrefix(content, []byte("#!")) {
			mode = 0o755
		}
		add(files, path.Join(folder, name), content, mode)
	}
	return files, nil
}

// add also lists the file's folders, which MapFS would otherwise make read-only.
func add(files fstest.MapFS, name string, content []byte, mode fs.FileMode) {
	files[name] = &fstest.MapFile{Data: content, Mode: mode, ModTime: stamp}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		files[folder] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: stamp}
	}
}

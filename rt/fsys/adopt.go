package fsys

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// Adopter is a Staging that can take over a file of its file system without reading it.
type Adopter interface {
	// Adopt makes the durable file with the absolute name from into the staged file name.
	Adopt(from, name string) error
}

// Adopt puts a file that another process has written into an output. The file may be gone afterwards.
func Adopt(staging Staging, from Path, name string) error {
	if adopter, ok := staging.(Adopter); ok {
		return adopter.Adopt(from.Name, name)
	}
	source, err := from.Open()
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := staging.Create(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// Adopt implements Adopter.
func (s *localStaging) Adopt(from, name string) error {
	// Creating the file first checks its name, makes its folders and refuses a second file of that name.
	file, err := s.Create(name)
	if err != nil {
		return err
	}
	if err := file.(*stagedFile).file.Close(); err != nil {
		return err
	}
	return os.Rename(from, filepath.Join(s.private.Name(), name))
}

// CreateDurable makes a file whose content is safe from a crash once it is closed.
func CreateDurable(p Path) (io.WriteCloser, error) {
	file, err := p.Writable().Create(p.Name, FileMode)
	if local, ok := file.(*os.File); ok {
		return &durableFile{stagedFile{file: local}}, nil
	}
	return file, err
}

type durableFile struct{ stagedFile }

func (f *durableFile) Close() error { return errors.Join(f.file.Sync(), f.file.Close()) }

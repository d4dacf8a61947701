package fsys

import (
	"io"
	"io/fs"
	"os"
)

// The modes of new files and folders, before the umask.
const (
	FileMode   fs.FileMode = 0o666
	folderMode fs.FileMode = 0o777
)

// Local is the FileSystem of this machine. It is also an fs.ReadLinkFS.
type Local struct{}

// Open implements FileSystem.
func (Local) Open(name string) (fs.File, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Stat implements FileSystem.
func (Local) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// Lstat implements fs.ReadLinkFS.
func (Local) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(name) }

// ReadLink implements fs.ReadLinkFS.
func (Local) ReadLink(name string) (string, error) { return os.Readlink(name) }

// ReadDir implements FileSystem.
func (Local) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }

// Create implements FileSystem.
func (Local) Create(name string, mode fs.FileMode) (io.WriteCloser, error) {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// MkdirAll implements FileSystem.
func (Local) MkdirAll(name string) error { return os.MkdirAll(name, folderMode) }

// RemoveAll implements FileSystem.
func (Local) RemoveAll(name string) error { return os.RemoveAll(name) }

// Rename implements FileSystem.
func (Local) Rename(oldName, newName string) error { return os.Rename(oldName, newName) }

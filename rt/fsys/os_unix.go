//go:build unix

package fsys

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// TempFile makes a file in folder that is gone once it is closed or the process ends, however it ends.
// A kill within this call may leave an empty one, for Sweep.
func TempFile(folder string) (*os.File, error) {
	file, err := os.CreateTemp(folder, PrivatePrefix)
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// syncFolder makes the names in a folder durable, where the file system has such a thing.
func syncFolder(name string) error {
	folder, err := os.Open(name)
	if err != nil {
		return err
	}
	if err = folder.Sync(); errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		err = nil
	}
	return errors.Join(err, folder.Close())
}

// isOwn reports whether this user owns an entry. In a shared folder, another's could turn into a link at any moment.
func isOwn(entry fs.DirEntry) bool {
	info, err := entry.Info()
	if err != nil {
		return false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}

package fsys

import (
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// TempFile makes a file in folder that is gone once it is closed or the process ends, however it ends.
func TempFile(folder string) (*os.File, error) {
	const flags = os.O_RDWR | os.O_CREATE | os.O_EXCL | windows.O_FILE_FLAG_DELETE_ON_CLOSE
	return os.OpenFile(filepath.Join(folder, PrivatePrefix+rand.Text()), flags, 0o600)
}

// syncFolder has nothing to do, as Windows cannot sync a folder.
func syncFolder(string) error { return nil }

// isOwn leaves it to access control lists to guard what other users own.
func isOwn(fs.DirEntry) bool { return true }

//go:build unix

package cache

import (
	"fmt"
	"os"
	"syscall"
)

// checkPrivate refuses a folder in which another user could put a binary for this one to run.
// The group may write if it is the user's own, as a umask of 002 leaves it.
func checkPrivate(dir string) error {
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	switch mode := info.Mode(); {
	case ok && int(stat.Uid) != os.Geteuid():
		return fmt.Errorf("%s belongs to another user", dir)
	case mode&0o002 != 0, ok && mode&0o020 != 0 && int(stat.Gid) != os.Getegid():
		return fmt.Errorf("other users can write in %s", dir)
	}
	return nil
}

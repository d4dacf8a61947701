package command

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/pig2go/pig2go/rt/fsys"
)

// makeFolders makes missing parents with or without -p, as scripts for Hadoop 1 expect.
func makeFolders(c *call) error { return c.eachNamed(makeFolder) }

func makeFolder(p fsys.Path) error { return p.Fault(p.Writable().MkdirAll(p.Name)) }

func touchEmpty(c *call) error {
	return c.eachNamed(func(p fsys.Path) error {
		if info, err := p.Stat(); err == nil && (info.IsDir() || info.Size() > 0) {
			return fmt.Errorf("%s exists and is not an empty file", p.Shown)
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return createEmpty(p)
	})
}

func touch(c *call) error {
	return c.eachNamed(func(p fsys.Path) error {
		switch exists, err := p.Check(); {
		case err != nil:
			return err
		case exists:
			return onLocalDisk(p, func() error { return os.Chtimes(p.Name, time.Now(), time.Now()) })
		case c.has("c"):
			return nil
		}
		return createEmpty(p)
	})
}

func createEmpty(p fsys.Path) error {
	return replaceFile(p, fsys.FileMode, func(io.Writer) error { return nil })
}

func onLocalDisk(p fsys.Path, do func() error) error {
	if _, local := p.FS.(fsys.Local); !local {
		return p.Fault(errors.New("this works only on a local disk"))
	}
	return p.Fault(do())
}

// ignoreSetting stands for changes of owner, group and replication, which are those of a cluster.
func ignoreSetting(c *call) error {
	_, err := glob(c.paths, c.args[1:])
	if err == nil {
		c.job.Warn(c.site, "owners, groups and replication are left as they are; use sh to change them")
	}
	return err
}

func changeMode(c *call) error {
	change := func(p fsys.Path, info fs.FileInfo) error {
		mode, ok := applyMode(c.args[0], info.Mode())
		if !ok {
			return fmt.Errorf("%q is not a mode such as 755 or g+rw", c.args[0])
		}
		return onLocalDisk(p, func() error { return os.Chmod(p.Name, mode) })
	}
	return c.eachMatch(c.args[1:], func(p fsys.Path) error {
		return c.walk(p, c.has("R"), func(p fsys.Path, info fs.FileInfo) error {
			if info.Mode()&fs.ModeSymlink != 0 {
				return nil
			}
			return change(p, info)
		})
	})
}

// modeBits gives the bits that each letter of a symbolic mode stands for.
var modeBits = map[rune]fs.FileMode{
	'u': 0o700, 'g': 0o070, 'o': 0o007, 'a': 0o777,
	'r': 0o444, 'w': 0o222, 'x': 0o111, 'X': 0o111,
}

// applyMode changes a mode as chmod does.
func applyMode(change string, mode fs.FileMode) (fs.FileMode, bool) {
	if bits, err := strconv.ParseUint(change, 8, 10); err == nil {
		if mode = fs.FileMode(bits); mode > fs.ModePerm {
			mode = mode.Perm() | fs.ModeSticky
		}
		return mode, true
	}
	for clause := range strings.SplitSeq(change, ",") {
		at := strings.IndexAny(clause, "+-=")
		if at < 0 || strings.Trim(clause[:at], "ugoa") != "" || strings.Trim(clause[at+1:], "rwxX") != "" {
			return 0, false
		}
		who, what := bitsOf(clause[:at]), clause[at+1:]
		if who == 0 {
			who = fs.ModePerm
		}
		if !mode.IsDir() && mode&modeBits['x'] == 0 {
			what = strings.ReplaceAll(what, "X", "")
		}
		switch bits := who & bitsOf(what); clause[at] {
		case '+':
			mode |= bits
		case '-':
			mode &^= bits
		default:
			mode = mode&^who | bits
		}
	}
	return mode, true
}

func bitsOf(letters string) (bits fs.FileMode) {
	for _, letter := range letters {
		bits |= modeBits[letter]
	}
	return bits
}

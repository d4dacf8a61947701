package remote

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/pig2go/pig2go/rt/fsys"
)

// The errors of a commit.
var (
	ErrTaken     = errors.New("something else made this output during the run")
	ErrOvertaken = errors.New("another run stored this output at the same time")
)

// Private is the hidden folder in which one run prepares an output.
// The folders of all runs for that output have one parent, which the run that commits removes.
type Private string

// Holder is the parent of the private folders of an output. It lies beside the output.
func Holder(target string) string {
	return path.Join(path.Dir(target), fsys.PrivatePrefix+path.Base(target))
}

// NewPrivate names a private folder for an output.
func NewPrivate(target string) Private { return Private(path.Join(Holder(target), rand.Text())) }

// Lock is a file that is made first and removed first. While it is there, no other run has removed a file of this one.
func (p Private) Lock() string { return string(p) + "/lock" }

// New is the folder of the new files.
func (p Private) New() string { return string(p) + "/new" }

// Old is where the replaced output is kept until the new one is whole.
func (p Private) Old() string { return string(p) + "/old" }

// File gives the path of a new file.
func (p Private) File(name string) (string, error) {
	if name = path.Clean(name); !fs.ValidPath(name) || name == "." {
		return "", fmt.Errorf("the file name %q leads outside the output folder", name)
	}
	return p.New() + "/" + name, nil
}

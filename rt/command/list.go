package command

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"github.com/pig2go/pig2go/rt/fsys"
	"github.com/pig2go/pig2go/rt/job/report"
)

// walk visits p, and if recursive all that is below it. Below p it does not follow links.
func (c *call) walk(p fsys.Path, recursive bool, visit func(fsys.Path, fs.FileInfo) error) error {
	info, err := p.Stat()
	if err == nil {
		err = visit(p, info)
	}
	if err != nil || !info.IsDir() || !recursive {
		return err
	}
	return c.walkChildren(p, true, visit)
}

func (c *call) walkChildren(folder fsys.Path, recursive bool, visit func(fsys.Path, fs.FileInfo) error) error {
	children, err := folder.Children()
	if err != nil {
		return err
	}
	return c.each(children, func(child fsys.Path) error {
		info, err := fs.Lstat(child.FS, child.Name)
		if err = child.Fault(err); err == nil {
			err = visit(child, info)
		}
		if err != nil || !info.IsDir() || !recursive {
			return err
		}
		return c.walkChildren(child, true, visit)
	})
}

// eachListed visits the files that the arguments match, and what is in the folders that they match.
func (c *call) eachListed(visit func(fsys.Path, fs.FileInfo) error) error {
	return c.eachMatch(c.args, func(p fsys.Path) error {
		if !p.IsFolder() || c.has("d", "s") {
			return c.walk(p, false, visit)
		}
		return c.walkChildren(p, c.has("R"), visit)
	})
}

func listAsPig(c *call) error {
	return c.eachListed(func(p fsys.Path, info fs.FileInfo) error {
		if info.IsDir() {
			c.printf("%s\t<dir>\n", p.URL())
		} else {
			c.printf("%s<r 1>\t%d\n", p.URL(), info.Size())
		}
		return nil
	})
}

// list prints Hadoop's columns, with dashes for the owner and group.
func list(c *call) error {
	var lines []string
	err := c.eachListed(func(p fsys.Path, info fs.FileInfo) error {
		line := p.Shown
		if !c.has("C") {
			mode := info.Mode() & (fs.ModeDir | fs.ModePerm)
			line = fmt.Sprintf("%v   1 - - %10s %s %s", mode, c.size(info.Size()), info.ModTime().Format("2006-01-02 15:04"), line)
		}
		lines = append(lines, line+"\n")
		return nil
	})
	if err != nil {
		return err
	}
	if named, _ := glob(c.paths, c.args); len(named) == 1 && named[0].IsFolder() && len(lines) > 0 && !c.has("C", "d", "R") {
		c.printf("Found %d items\n", len(lines))
	}
	c.job.Print(strings.Join(lines, ""))
	return nil
}

func (c *call) size(bytes int64) string {
	if c.has("h") {
		return report.Size(bytes)
	}
	return strconv.FormatInt(bytes, 10)
}

// contents is the totals of a folder and all that is below it.
type contents struct{ folders, files, bytes int64 }

func (c *call) measure(p fsys.Path) (total contents, err error) {
	err = c.walk(p, true, func(_ fsys.Path, info fs.FileInfo) error {
		if info.IsDir() {
			total.folders++
		} else {
			total.files++
			total.bytes += info.Size()
		}
		return nil
	})
	return total, err
}

func diskUsage(c *call) error {
	return c.eachListed(func(p fsys.Path, _ fs.FileInfo) error {
		total, err := c.measure(p)
		if err == nil {
			c.printf("%[1]s  %[1]s  %[2]s\n", c.size(total.bytes), p.Shown)
		}
		return err
	})
}

func count(c *call) error {
	return c.eachMatch(c.args, func(p fsys.Path) error {
		total, err := c.measure(p)
		if err == nil {
			c.printf("%12d %12d %18d %s\n", total.folders, total.files, total.bytes, p.Shown)
		}
		return err
	})
}

func stat(c *call) error {
	format, patterns := "%y", c.args
	if len(patterns) > 1 && strings.Contains(patterns[0], "%") {
		format, patterns = patterns[0], patterns[1:]
	}
	return c.eachMatch(patterns, func(p fsys.Path) error {
		return c.walk(p, false, func(_ fsys.Path, info fs.FileInfo) error {
			kind := "regular file"
			if info.IsDir() {
				kind = "directory"
			}
			c.printf("%s\n", strings.NewReplacer(
				"%n", p.Base(), "%F", kind, "%r", "1", "%b", strconv.FormatInt(info.Size(), 10),
				"%a", strconv.FormatUint(uint64(info.Mode().Perm()), 8), "%A", info.Mode().Perm().String()[1:],
				"%y", info.ModTime().UTC().Format(time.DateTime), "%Y", strconv.FormatInt(info.ModTime().UnixMilli(), 10),
			).Replace(format))
			return nil
		})
	})
}

// test fails the run if its answer is no, as any fs command with a status other than zero does in Pig.
func test(c *call) error {
	if len(c.flags) != 1 {
		return errors.New("-test takes one of -d, -e, -f, -s and -z")
	}
	return c.eachMatch(c.args, func(p fsys.Path) error {
		info, err := p.Stat()
		switch {
		case err != nil:
			return err
		case c.has("d") && !info.IsDir():
			return fmt.Errorf("%s is not a folder", p.Shown)
		case c.has("f") && info.IsDir():
			return fmt.Errorf("%s is not a file", p.Shown)
		case c.has("s") && info.Size() == 0:
			return fmt.Errorf("%s is empty", p.Shown)
		case c.has("z") && info.Size() > 0:
			return fmt.Errorf("%s is not empty", p.Shown)
		}
		return nil
	})
}

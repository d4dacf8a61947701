package command

import (
	"context"
	"errors"
	"io"

	"github.com/pig2go/pig2go/rt/codec"
	"github.com/pig2go/pig2go/rt/fsys"
)

const (
	// peekSize is the bytes that -head and -tail print.
	peekSize = 1024
	copySize = 256 << 10
)

func cat(c *call) error {
	return c.eachFile(func(file fsys.Path) error { return c.copyContent(c.job.Stdout(), file) })
}

func text(c *call) error {
	return c.printThrough(func(file fsys.Path, r io.Reader) (io.Reader, error) {
		return codec.ForReading(file.Name).NewReader(r)
	})
}

func head(c *call) error {
	return c.printThrough(func(_ fsys.Path, r io.Reader) (io.Reader, error) { return io.LimitReader(r, peekSize), nil })
}

func tail(c *call) error {
	return c.printThrough(func(file fsys.Path, r io.Reader) (io.Reader, error) {
		info, err := file.Stat()
		if err != nil {
			return nil, err
		}
		skip := max(info.Size()-peekSize, 0)
		if seeker, ok := r.(io.Seeker); ok {
			_, err = seeker.Seek(skip, io.SeekStart)
		} else {
			_, err = io.CopyN(io.Discard, r, skip)
		}
		return r, err
	})
}

// filter picks what is read of an open file.
type filter func(file fsys.Path, r io.Reader) (io.Reader, error)

func (c *call) printThrough(through filter) error {
	return c.eachFile(func(file fsys.Path) error { return c.copyThrough(c.job.Stdout(), file, through) })
}

func (c *call) eachFile(do func(fsys.Path) error) error {
	files, err := filesOf(c.paths, c.args)
	if err != nil {
		return err
	}
	return c.each(files, do)
}

// filesOf gives the files that patterns match, and for a folder those that a LOAD of it would read.
func filesOf(paths fsys.Resolver, patterns []string) ([]fsys.Path, error) {
	matches, err := glob(paths, patterns)
	if err != nil {
		return nil, err
	}
	var all []fsys.Path
	for _, match := range matches {
		files, err := match.Files()
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			all = append(all, file.Path)
		}
	}
	return all, nil
}

func (c *call) copyContent(w io.Writer, source fsys.Path) error {
	return c.copyThrough(w, source, func(_ fsys.Path, r io.Reader) (io.Reader, error) { return r, nil })
}

func (c *call) copyThrough(w io.Writer, source fsys.Path, through filter) error {
	file, err := source.Open()
	if err != nil {
		return err
	}
	r, err := through(source, file)
	if err = source.Fault(err); err == nil {
		_, err = io.CopyBuffer(w, namedReader{c.job.Context(), r, source}, make([]byte, copySize))
	}
	return errors.Join(err, source.Fault(file.Close()))
}

// namedReader puts the script's name for a file in its errors, and stops when the run is cancelled.
type namedReader struct {
	ctx  context.Context
	file io.Reader
	path fsys.Path
}

func (r namedReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.file.Read(p)
	if errors.Is(err, io.EOF) {
		return n, io.EOF
	}
	return n, r.path.Fault(err)
}

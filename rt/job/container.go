package job

import (
	"errors"

	"github.com/pig2go/pig2go/rt/fsys"
	"github.com/pig2go/pig2go/rt/job/split"
	"github.com/pig2go/pig2go/rt/record"
)

// configure tells a format that wants to know of the script's settings and files.
func (j *Job) configure(site Site, format any, paths fsys.Resolver) error {
	configured, ok := format.(record.Configured)
	if !ok {
		return nil
	}
	return configured.Configure(record.Surroundings{
		Setting: j.Setting, Compression: j.compressionClass(), Files: split.Finder(paths),
		Warn: func(message string) { j.Warn(site, message) },
	})
}

// inspect has a loader take its schema from the files, and refuses one that the program was not built for.
func (in *input) inspect(loader record.ContainerLoader, files []fsys.File) error {
	schema, err := loader.Inspect(split.Lend(files))
	switch {
	case errors.Is(err, record.ErrNoFiles):
		return nil
	case err != nil:
		return err
	}
	return in.expect(schema, !schema.Open)
}

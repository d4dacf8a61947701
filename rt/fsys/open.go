package fsys

import (
	"io"
	"io/fs"
	"os"
)

// OpenFile makes a File of one that is open and may have no name, such as a TempFile. The caller still closes it.
func OpenFile(file *os.File, shown string) (File, error) {
	info, err := file.Stat()
	if err != nil {
		return File{}, err
	}
	return File{Path: Path{FS: openFS{file, info}, Root: localRoot, Name: ".", Shown: shown}, Size: info.Size(), Regular: true}, nil
}

// openFS gives the one file under every name.
type openFS struct {
	file *os.File
	info fs.FileInfo
}

func (o openFS) Open(string) (fs.File, error) {
	return view{io.NewSectionReader(o.file, 0, o.info.Size()), o.info}, nil
}

type view struct {
	*io.SectionReader
	info fs.FileInfo
}

func (v view) Stat() (fs.FileInfo, error) { return v.info, nil }
func (v view) Close() error               { return nil }

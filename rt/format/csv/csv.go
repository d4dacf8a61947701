// Package csv has Piggybank's formats for quoted, comma-separated text: CSVExcelStorage and CSVLoader.
package csv

import (
	"errors"
	"strings"

	"github.com/pig2go/pig2go/rt/format/internal/lines"
	"github.com/pig2go/pig2go/rt/format/internal/option"
)

const excelName = "CSVExcelStorage"

// dialect is what the arguments of a format settle.
type dialect struct {
	delimiter string
	// multiline lets a quoted field hold line breaks.
	multiline  bool
	skipHeader bool
	// lastEmptyIsNull makes a null of an empty, unquoted field at the end of a line.
	lastEmptyIsNull bool
}

// Excel is CSVExcelStorage.
type Excel struct {
	lines.Loader
	dialect
	lineEnds    string
	writeHeader bool
}

// NewExcel takes the delimiter, and then words for the treatment of multiline fields, line ends and headers.
func NewExcel(args ...string) (*Excel, error) {
	args, err := option.Arguments(excelName, args, 0, ",", "NO_MULTILINE", "NOCHANGE", "DEFAULT")
	if err != nil {
		return nil, err
	}
	if args[0], err = option.Delimiter(excelName, args[0]); err != nil {
		return nil, err
	}
	if strings.ContainsAny(args[0], "\"\r\n") {
		return nil, errors.New("the delimiter of " + excelName + " cannot be a double quote or a line end")
	}
	for i, choices := range [][]string{
		{"YES_MULTILINE", "NO_MULTILINE"},
		{"UNIX", "WINDOWS", "NOCHANGE"},
		{"READ_INPUT_HEADER", "SKIP_INPUT_HEADER", "WRITE_OUTPUT_HEADER", "SKIP_OUTPUT_HEADER", "DEFAULT"},
	} {
		if args[i+1], err = option.Word(excelName, args[i+1], choices...); err != nil {
			return nil, err
		}
	}
	d := dialect{delimiter: args[0], multiline: args[1] == "YES_MULTILINE", skipHeader: args[3] == "SKIP_INPUT_HEADER"}
	return &Excel{Loader: d.loader(), dialect: d, lineEnds: args[2], writeHeader: args[3] == "WRITE_OUTPUT_HEADER"}, nil
}

// Splittable is true unless a field may span lines.
func (e *Excel) Splittable() bool { return !e.multiline }

// Loader is CSVLoader.
type Loader struct{ lines.Loader }

// NewLoader takes no arguments.
func NewLoader(args ...string) (*Loader, error) {
	if _, err := option.Arguments("CSVLoader", args, 0); err != nil {
		return nil, err
	}
	return &Loader{dialect{delimiter: ",", lastEmptyIsNull: true}.loader()}, nil
}

// Splittable is true, as a row is a line.
func (*Loader) Splittable() bool { return true }

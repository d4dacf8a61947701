package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxValue is the most bytes of a value that a message quotes.
const maxValue = 80

// Unreadable counts the values of one field that could not be read as its type, and describes the first.
type Unreadable struct {
	Position string `json:"position"`
	Field    string `json:"field"`
	Type     string `json:"type"`
	Count    int64  `json:"count"`
	Value    string `json:"value"`
	// File is empty, and Line is zero, where they are not known.
	File string `json:"file,omitempty"`
	Line int64  `json:"line,omitempty"`
}

// Clip copies as much of a value as a message quotes.
func Clip(value string) string {
	if len(value) <= maxValue {
		return strings.Clone(value)
	}
	end := maxValue
	for end > maxValue-utf8.UTFMax && !utf8.RuneStart(value[end]) {
		end--
	}
	return value[:end] + "..."
}

// Place gives file:line, or only the file if the line is zero.
func Place(file string, line int64) string {
	if line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, line)
}

// Fault describes the first value as an error.
func (u *Unreadable) Fault() string {
	return fmt.Sprintf("%s cannot be read as %s%s", u.first(), u.Type, u.hint())
}

func (u *Unreadable) total() string {
	if u.Count == 1 {
		return fmt.Sprintf("%s cannot be read as %s, so it is null%s", u.first(), u.Type, u.hint())
	}
	return fmt.Sprintf("%s cannot be read as %s, so they are null; the first is %s%s", plural(u.Count, "value"), u.Type, u.first(), u.hint())
}

func (u *Unreadable) first() string {
	if u.File == "" {
		return fmt.Sprintf("%q", u.Value)
	}
	return fmt.Sprintf("%q at %s", u.Value, Place(u.File, u.Line))
}

// nullWords is what other programs write for a missing value.
var nullWords = []string{"null", `\n`, "na", "n/a", "nan", "none", "nil", "-", "?"}

// hint names the likely cause.
func (u *Unreadable) hint() string {
	value := strings.TrimSpace(u.Value)
	numeric := strings.ContainsAny(value, "0123456789") && strings.Trim(value, "0123456789+-., ") == ""
	switch {
	case strings.Contains(value, "\x00"):
		return " (is the file UTF-16 with no byte order mark? Save it as UTF-8)"
	case strings.HasPrefix(value, `"`):
		return " (is the file CSV with quotes? CSVExcelStorage removes them)"
	case slices.Contains(nullWords, strings.ToLower(value)):
		return " (it looks like a word for a missing value)"
	case numeric && strings.Contains(value, ","):
		return " (a decimal comma or thousands separator? Load it as chararray and REPLACE that)"
	case numeric && !strings.ContainsAny(value[1:], "-. ") && (u.Type == "int" || u.Type == "long"):
		return " (it is too large for that type)"
	case !numeric && (u.Line == 1 || strings.EqualFold(value, u.Field)):
		return " (a header or title row? FILTER it out)"
	}
	return ""
}

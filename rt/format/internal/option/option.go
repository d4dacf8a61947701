// Package option reads the arguments of loaders and storers.
package option

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pig2go/pig2go/rt"
)

// Arguments checks that a format has its required arguments, and fills in defaults for those after them.
func Arguments(format string, args []string, required int, defaults ...string) ([]string, error) {
	most := required + len(defaults)
	if required <= len(args) && len(args) <= most {
		return slices.Concat(args, defaults[len(args)-required:]), nil
	}
	count := strconv.Itoa(most) + " arguments"
	switch most {
	case 0:
		count = "no arguments"
	case 1:
		count = "1 argument"
	}
	if required < most {
		count = "at most " + count
		if len(args) < required {
			count = fmt.Sprintf("%d to %d arguments", required, most)
		}
	}
	return nil, fmt.Errorf("%s takes %s, but has %d", format, count, len(args))
}

// Word gives the choice that word is, in any case.
func Word(format, word string, choices ...string) (string, error) {
	for _, choice := range choices {
		if strings.EqualFold(word, choice) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("%s has no option '%s' in that place; the choices are %s", format, word, strings.Join(choices, ", "))
}

// Delimiter gives the bytes of a delimiter that is one character, or is spelt \t, \xHH (a byte) or \uHHHH.
func Delimiter(format, text string) (string, error) {
	// A parameter's value may bring quotes of its own.
	if len(text) > 2 && text[0] == '\'' && text[len(text)-1] == '\'' {
		text = text[1 : len(text)-1]
	}
	if utf8.RuneCountInString(text) == 1 {
		return text, nil
	}
	if text == `\t` {
		return "\t", nil
	}
	if digits, ok := strings.CutPrefix(text, `\x`); ok {
		if code, err := strconv.ParseUint(digits, 16, 8); err == nil {
			return string([]byte{byte(code)}), nil
		}
	}
	if digits, ok := strings.CutPrefix(text, `\u`); ok {
		if code, err := strconv.ParseUint(digits, 16, 16); err == nil && utf8.ValidRune(rune(code)) {
			return string(rune(code)), nil
		}
	}
	return "", fmt.Errorf("the delimiter of %s must be one character, such as ',' or '\\u0001', but is '%s'; "+
		"to split on more, load with TextLoader and use STRSPLIT", format, text)
}

// LongDelimiter is Delimiter for a format that also splits on several signs, such as :: or |~|.
// Letters, digits and backslashes are refused there, as they mean a regular expression or a misplaced option.
func LongDelimiter(format, text string) (string, error) {
	delimiter, err := Delimiter(format, text)
	if err != nil && text != "" && strings.Trim(text, " \t!\"#$%&*+,-./:;<=>?@^_`|~") == "" {
		return text, nil
	}
	return delimiter, err
}

// Schema reads a schema that is written as after AS.
func Schema(format, text string) (rt.Schema, error) {
	schema, err := rt.ParseSchema(text)
	if err != nil {
		return schema, fmt.Errorf("the schema given to %s is malformed: %w", format, err)
	}
	return schema, nil
}

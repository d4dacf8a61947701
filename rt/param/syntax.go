package param

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
)

// MaxValue is the size in bytes of the longest value that a parameter may have.
const MaxValue = 1 << 20

// ErrTooLong reports a value of more than MaxValue bytes.
var ErrTooLong = fmt.Errorf("the value is longer than the limit of %d bytes", MaxValue)

// IsNameByte reports whether c may be part of a name.
func IsNameByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// LeadingName returns the name that text starts with, or "". As in Pig, a name
// needs a letter before any digit, so $1 and $_ are not parameters.
func LeadingName(text string) string {
	end := len(text) - len(strings.TrimLeft(text, "_"))
	if end == len(text) || !isLetter(text[end]) {
		return ""
	}
	for end < len(text) && IsNameByte(text[end]) {
		end++
	}
	return text[:end]
}

// Reference returns the name and length of the $name or ${name} that text starts with, or "" and 0.
func Reference(text string) (name string, length int) {
	if rest, ok := strings.CutPrefix(text, "${"); ok {
		if name = LeadingName(rest); name != "" && strings.HasPrefix(rest[len(name):], "}") {
			return name, len(name) + len("${}")
		}
	} else if rest, ok := strings.CutPrefix(text, "$"); ok {
		if name = LeadingName(rest); name != "" {
			return name, len(name) + len("$")
		}
	}
	return "", 0
}

// QuotedLength returns the length of the quoted text that text starts with, both
// quotes included, or 0 if it is not closed. Between backticks a backslash escapes nothing.
func QuotedLength(text string) int {
	quote := text[0]
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == quote:
			return i + 1
		case text[i] == '\\' && quote != '`':
			i++
		}
	}
	return 0
}

// IsQuote reports whether c opens a quoted value or a command.
func IsQuote(c byte) bool { return c == '\'' || c == '"' || c == '`' }

// Unquote removes the quotes around a value, and the backslash before each such
// quote inside it. Other backslashes stay, for the string in which the value will stand.
func Unquote(quoted string) string {
	quote, inner := quoted[:1], quoted[1:len(quoted)-1]
	if quote == "`" || !strings.Contains(inner, `\`) {
		return inner
	}
	return strings.NewReplacer(`\\`, `\\`, `\`+quote, quote).Replace(inner)
}

// Unescape decodes what stands between the quotes of a Pig string.
func Unescape(text string) (string, error) {
	var out strings.Builder
	for {
		at := strings.IndexAny(text, `\'`)
		if at < 0 {
			return out.String() + text, nil
		}
		if text[at] == '\'' {
			return "", errors.New(`a quote inside a string must be written \'`)
		}
		char, length, err := decodeEscape(text[at:])
		if err != nil {
			return "", err
		}
		out.WriteString(text[:at])
		out.WriteRune(char)
		text = text[at+length:]
	}
}

func decodeEscape(text string) (char rune, length int, err error) {
	const letters, meanings = `tnrbf\'"`, "\t\n\r\b\f\\'\""
	const unitLength = len(`\u0000`)
	if len(text) == 1 {
		return 0, 0, errors.New(`a backslash inside a string must be written \\`)
	}
	if i := strings.IndexByte(letters, text[1]); i >= 0 {
		return rune(meanings[i]), 2, nil
	}
	unit, ok := decodeUnit(text)
	if !ok {
		if text[1] == 'u' {
			return 0, 0, errors.New(`\u must be followed by four hexadecimal digits`)
		}
		return 0, 0, fmt.Errorf(`%.2s is not an escape; a backslash inside a string must be written \\`, Readable(text))
	}
	if low, ok := decodeUnit(text[unitLength:]); ok {
		if pair := utf16.DecodeRune(unit, low); pair > 0xFFFF {
			return pair, 2 * unitLength, nil
		}
	}
	return unit, unitLength, nil
}

// decodeUnit reads the \uXXXX that text starts with.
func decodeUnit(text string) (rune, bool) {
	digits, ok := strings.CutPrefix(text, `\u`)
	if !ok || len(digits) < 4 {
		return 0, false
	}
	unit, err := strconv.ParseUint(digits[:4], 16, 16)
	return rune(unit), err == nil
}

// Words splits a command's arguments at white space and removes their quotes.
func Words(line string) []string {
	var words []string
	for line = strings.TrimSpace(line); line != ""; line = strings.TrimSpace(line) {
		var word strings.Builder
		for line != "" && strings.IndexByte(" \t\r\n", line[0]) < 0 {
			length := 0
			if line[0] == '\'' || line[0] == '"' {
				length = QuotedLength(line)
			}
			if length > 0 {
				word.WriteString(Unquote(line[:length]))
			} else {
				length = 1
				word.WriteByte(line[0])
			}
			line = line[length:]
		}
		words = append(words, word.String())
	}
	return words
}

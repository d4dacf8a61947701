package gocode

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"
)

// pathMark surrounds an import path within an expression. A quoted string never holds it.
const pathMark = "\x00"

// Qual returns the expression for a name in another package.
func Qual(path, name string) string { return pathMark + path + pathMark + name }

// Expr turns the text of an expression into code that imports what it names.
func Expr(text string) *jen.Statement {
	code := jen.Null()
	pieces := strings.Split(text, pathMark)
	if pieces[0] != "" {
		code.Op(pieces[0])
	}
	for i := 1; i < len(pieces); i += 2 {
		rest := strings.TrimLeftFunc(pieces[i+1], isNameRune)
		code.Qual(pieces[i], strings.TrimSuffix(pieces[i+1], rest))
		if rest != "" {
			code.Op(rest)
		}
	}
	return code
}

// Printable returns text with a space for each character that a line comment cannot hold.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, strings.ToValidUTF8(text, "?"))
}

// Comment returns one line of comment, in which nothing can end the comment or act as a directive.
func Comment(line string) jen.Code {
	printable := Printable(line)
	if strings.HasPrefix(strings.TrimSpace(printable), "+build") {
		printable = "..." + printable
	}
	return jen.Comment(strings.TrimRight("// "+printable, " "))
}

// All joins conditions with &&, leaving out repeats and constants.
func All(conditions ...string) string { return join(conditions, " && ", "true", "false") }

// Any joins conditions with ||, leaving out repeats and constants.
func Any(conditions ...string) string { return join(conditions, " || ", "false", "true") }

func join(conditions []string, operator, neutral, decisive string) string {
	var kept []string
	seen := map[string]bool{neutral: true}
	for _, condition := range conditions {
		terms := []string{condition}
		if operator == " && " && len(split(condition, " || ")) > 1 {
			terms[0] = "(" + condition + ")"
		} else {
			terms = split(condition, operator)
		}
		for _, term := range terms {
			if !seen[term] {
				seen[term] = true
				kept = append(kept, term)
			}
		}
	}
	switch {
	case slices.Contains(kept, decisive):
		return decisive
	case len(kept) == 0:
		return neutral
	}
	return strings.Join(kept, operator)
}

// Not negates a condition.
func Not(condition string) string {
	switch {
	case condition == "true":
		return "false"
	case condition == "false":
		return "true"
	case condition[0] == '!' && Operand(condition) == condition:
		return condition[1:]
	}
	return "!" + Operand(condition)
}

// Operand puts an expression in parentheses if an operator beside it could take it apart.
func Operand(text string) string {
	if len(split(text, " ")) > 1 || strings.HasPrefix(text, "-") || strings.HasPrefix(text, "*") {
		return "(" + text + ")"
	}
	return text
}

// Simple reports whether an expression only names a value, so that repeating it costs nothing.
func Simple(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !isNameRune(r) && r != '.' && r != '!' })
}

// split cuts text at each separator that is outside brackets and quotes.
func split(text, separator string) []string {
	var parts []string
	start, depth := 0, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"' || c == '\'':
			i += quotedLength(text[i:]) - 1
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case depth == 0 && strings.HasPrefix(text[i:], separator):
			parts = append(parts, text[start:i])
			start = i + len(separator)
			i = start - 1
		}
	}
	return append(parts, text[start:])
}

// identifiers yields the variables that text may read.
func identifiers(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for previous := byte(' '); text != ""; {
			length := max(1, len(text)-len(strings.TrimLeftFunc(text, isNameRune)))
			switch {
			case text[0] == '"' || text[0] == '\'':
				length = quotedLength(text)
			case text[0] == pathMark[0]:
				length = strings.Index(text[1:], pathMark) + 2
			case previous != '.' && !yield(text[:length]):
				return
			}
			previous, text = text[length-1], text[length:]
		}
	}
}

func quotedLength(text string) int {
	quoted, _ := strconv.QuotedPrefix(text)
	return max(1, len(quoted))
}

func isNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

package regex

import (
	_ "embed" // for the table of blocks
	"fmt"
	"strings"
	"unicode"
)

// blocks has a line for each Unicode block: its first and last character and its name.
//
//go:embed blocks.txt
var blocks string

// property returns the characters of \p{name}.
func property(name string, f flags) (runeSet, bool) {
	if key, value, keyed := strings.Cut(name, "="); keyed {
		switch strings.ToLower(key) {
		case "sc", "script":
			return script(value)
		case "blk", "block":
			return block(value)
		case "gc", "general_category":
			return category(value, f)
		}
		return nil, false
	}
	if rest, ok := strings.CutPrefix(name, "In"); ok {
		return block(rest)
	}
	rest, prefixed := strings.CutPrefix(name, "Is")
	if _, isPOSIX := posixClass(rest); prefixed || isPOSIX && f&unicodeClasses != 0 {
		if set, ok := binaryProperty(rest, f); ok {
			return set, true
		}
	}
	if set, ok := category(rest, f); ok || !prefixed {
		return set, ok
	}
	return script(rest)
}

// category returns a general category, or a POSIX or java.lang.Character class.
func category(name string, f flags) (runeSet, bool) {
	if f&ignoreCase != 0 {
		switch name {
		case "Lu", "Ll", "Lt":
			name = "LC"
		case "Lower", "Upper":
			name = "Alpha"
		}
	}
	if table := unicode.Categories[name]; table != nil {
		return fromTables(table), true
	}
	if ends, ok := posixClass(name); ok {
		return ranges(ends), true
	}
	switch name {
	case "all":
		return anyChar, true
	case "L1":
		return runeSet{{0, 0xFF}}, true
	case "LD":
		return fromTables(unicode.L, unicode.Nd), true
	}
	if method, ok := strings.CutPrefix(name, "java"); ok {
		return characterMethod(method, f)
	}
	return nil, false
}

// posixClass returns the ends of the ranges of an ASCII class.
func posixClass(name string) (string, bool) {
	ends, ok := map[string]string{
		"ASCII": "\x00\x7f", "Alnum": "09AZaz", "Alpha": "AZaz", "Blank": "\t\t  ", "Cntrl": "\x00\x1f\x7f\x7f",
		"Digit": "09", "Graph": "!~", "Lower": "az", "Print": " ~", "Punct": "!/:@[`{~", "Space": "\t\r  ",
		"Upper": "AZ", "XDigit": "09AFaf",
	}[name]
	return ends, ok
}

// characterMethod returns the characters for which Character.isMETHOD is true.
func characterMethod(method string, f flags) (runeSet, bool) {
	ignorable := func() runeSet { return union(fromTables(unicode.Cf), ranges("\x00\x08\x0e\x1b\x7f\u009f")) }
	switch method {
	case "LowerCase", "UpperCase", "TitleCase", "Alphabetic", "Ideographic", "Digit", "Letter":
		return binaryProperty(method, f)
	case "Defined":
		return binaryProperty("Assigned", f)
	case "ISOControl":
		return fromTables(unicode.Cc), true
	case "LetterOrDigit":
		return fromTables(unicode.L, unicode.Nd), true
	case "SpaceChar":
		return fromTables(unicode.Z), true
	case "Whitespace":
		return union(fromTables(unicode.Z), ranges("\t\r\x1c\x1f")).without(ranges("\u00a0\u00a0\u2007\u2007\u202f\u202f")), true
	case "IdentifierIgnorable":
		return ignorable(), true
	case "JavaIdentifierStart":
		return fromTables(unicode.L, unicode.Nl, unicode.Sc, unicode.Pc), true
	case "JavaIdentifierPart":
		return union(ignorable(), fromTables(unicode.L, unicode.Nl, unicode.Sc, unicode.Pc, unicode.Nd, unicode.Mc, unicode.Mn)), true
	case "UnicodeIdentifierStart":
		return fromTables(unicode.L, unicode.Nl, unicode.Other_ID_Start), true
	case "UnicodeIdentifierPart":
		return union(ignorable(), fromTables(unicode.L, unicode.Nl, unicode.Pc, unicode.Nd, unicode.Mc, unicode.Mn,
			unicode.Other_ID_Start, unicode.Other_ID_Continue)), true
	}
	return nil, false
}

// binaryProperty returns \p{IsName}, which is also what a POSIX class means under (?U).
func binaryProperty(name string, f flags) (runeSet, bool) {
	switch name = looseName(name); name {
	case "LOWER", "LOWERCASE", "UPPER", "UPPERCASE", "TITLECASE":
		return casedLetters(name[0], f), true
	case "ALPHA", "ALPHABETIC":
		return alphabetic(), true
	case "ALNUM":
		return union(alphabetic(), fromTables(unicode.Nd)), true
	case "WORD":
		return unicodeWord(), true
	case "ASSIGNED":
		return fromTables(unicode.Cn).complement(), true
	case "BLANK":
		return union(fromTables(unicode.Zs), ranges("\t\t")), true
	case "GRAPH":
		return fromTables(unicode.Z, unicode.Cc, unicode.Cs, unicode.Cn).complement(), true
	case "PRINT":
		return fromTables(unicode.Zl, unicode.Zp, unicode.Cc, unicode.Cs, unicode.Cn).complement(), true
	case "XDIGIT", "HEXDIGIT":
		return fromTables(unicode.Nd, unicode.Hex_Digit), true
	}
	table := map[string]*unicode.RangeTable{
		"CNTRL": unicode.Cc, "CONTROL": unicode.Cc, "DIGIT": unicode.Nd, "LETTER": unicode.L,
		"PUNCT": unicode.P, "PUNCTUATION": unicode.P, "SPACE": unicode.White_Space, "WHITESPACE": unicode.White_Space,
		"IDEOGRAPHIC": unicode.Ideographic, "JOINCONTROL": unicode.Join_Control,
		"NONCHARACTERCODEPOINT": unicode.Noncharacter_Code_Point,
	}[name]
	if table == nil {
		return nil, false
	}
	return fromTables(table), true
}

// casedLetters returns the letters in lower, upper or title case, by that word's initial.
func casedLetters(initial byte, f flags) runeSet {
	switch {
	case f&ignoreCase != 0:
		return fromTables(unicode.LC, unicode.Other_Lowercase, unicode.Other_Uppercase)
	case initial == 'L':
		return fromTables(unicode.Ll, unicode.Other_Lowercase)
	case initial == 'U':
		return fromTables(unicode.Lu, unicode.Other_Uppercase)
	}
	return fromTables(unicode.Lt)
}

func alphabetic() runeSet {
	return fromTables(unicode.L, unicode.Nl, unicode.Other_Alphabetic, unicode.Other_Lowercase, unicode.Other_Uppercase)
}

func unicodeWord() runeSet {
	return union(alphabetic(), fromTables(unicode.M, unicode.Nd, unicode.Pc, unicode.Join_Control))
}

func script(name string) (runeSet, bool) {
	name = looseName(name)
	if long, ok := map[string]string{
		"ARAB": "ARABIC", "CYRL": "CYRILLIC", "DEVA": "DEVANAGARI", "GREK": "GREEK", "HANG": "HANGUL", "HANI": "HAN",
		"HEBR": "HEBREW", "HIRA": "HIRAGANA", "KANA": "KATAKANA", "LATN": "LATIN", "ZYYY": "COMMON",
	}[name]; ok {
		name = long
	}
	for known, table := range unicode.Scripts {
		if looseName(known) == name {
			return fromTables(table), true
		}
	}
	return nil, false
}

func block(name string) (runeSet, bool) {
	name = looseName(name)
	for line := range strings.Lines(blocks) {
		var r runeRange
		var known string
		if _, err := fmt.Sscanf(line, "%X %X %s", &r.lo, &r.hi, &known); err == nil && looseName(known) == name {
			return runeSet{r}, true
		}
	}
	return nil, false
}

// looseName drops the differences of case and punctuation that Unicode names may have.
func looseName(name string) string {
	return strings.Map(func(c rune) rune {
		if c == ' ' || c == '_' || c == '-' {
			return -1
		}
		return unicode.ToUpper(c)
	}, name)
}

// shorthand returns the class of \d, \w, \s, \h or \v, or of the capitals that negate them.
func shorthand(letter rune, f flags) (runeSet, bool) {
	var ends, wide string
	switch letter {
	case 'd', 'D':
		ends, wide = "09", "Digit"
	case 'w', 'W':
		ends, wide = "09AZ__az", "Word"
	case 's', 'S':
		ends, wide = "\t\r  ", "Space"
	case 'h', 'H':
		ends = "\t\t  \u00a0\u00a0\u1680\u1680\u180e\u180e\u2000\u200a\u202f\u202f\u205f\u205f\u3000\u3000"
	case 'v', 'V':
		ends = verticalSpace
	default:
		return nil, false
	}
	set := ranges(ends)
	if wide != "" && f&unicodeClasses != 0 {
		set, _ = binaryProperty(wide, f)
	}
	if unicode.IsUpper(letter) {
		set = set.complement()
	}
	return set, true
}

const verticalSpace = "\n\r\u0085\u0085\u2028\u2029"

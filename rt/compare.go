package rt

import "cmp"

// CompareText orders chararrays by UTF-16 unit, as Java does.
func CompareText(a, b string) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return cmp.Compare(utf16Rank(a[i]), utf16Rank(b[i]))
		}
	}
	return cmp.Compare(len(a), len(b))
}

// utf16Rank maps a byte of UTF-8 to one that sorts in UTF-16's order. The two differ only in that
// U+E000 to U+FFFF, which start with 0xEE or 0xEF, come after the surrogate pairs, which start with 0xF0 to 0xF4.
func utf16Rank(c byte) byte {
	switch {
	case c < 0xEE || c > 0xF4:
		return c
	case c < 0xF0:
		return c + 5
	}
	return c - 2
}

package param

import "strings"

// special holds the characters that end or escape a string, or part the words of a command. In a value that
// must stay as it is, each is held as the byte at the same place in masks, which valid UTF-8 never has.
const (
	special = "\\'\" \t\r\n"
	masks   = "\xf5\xf6\xf7\xf8\xf9\xfa\xfb"
)

func mask(value string) string {
	return swapBytes(strings.ToValidUTF8(value, "\uFFFD"), special, masks)
}

func unmask(text string) string { return swapBytes(text, masks, special) }

func swapBytes(text, from, to string) string {
	swapped := []byte(text)
	for i, c := range swapped {
		if at := strings.IndexByte(from, c); at >= 0 {
			swapped[i] = to[at]
		}
	}
	return string(swapped)
}

// Package textdiff shows how two texts differ.
package textdiff

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

const maxLines = 60

// Unified returns the start of a unified diff, without a final newline, or "" if the texts are equal.
func Unified(oldName, newName, oldText, newText string) string {
	return Head(strings.TrimSuffix(udiff.Unified(oldName, newName, oldText, newText), "\n"))
}

// Head cuts text that would fill the screen.
func Head(text string) string {
	lines := strings.Split(text, "\n")
	if len(lines) <= maxLines {
		return text
	}
	return fmt.Sprintf("%s\n... and %d more lines", strings.Join(lines[:maxLines], "\n"), len(lines)-maxLines)
}

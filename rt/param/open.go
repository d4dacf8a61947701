// Package param gives a script's parameters their values. The compiler uses it
// to substitute them, and a built job uses it for those that stayed open.
//
// In the compiler, an open parameter is a marker inside an ordinary string.
// Generated code holds such a string as a template, like "${data}/visits.tsv".
package param

import "strings"

// A marker is a slot's name between two bytes that valid UTF-8 never holds.
const (
	MarkerStart = "\xfe"
	MarkerEnd   = "\xff"
)

// Marker returns the text that stands for an open slot.
func Marker(slot string) string { return MarkerStart + slot + MarkerEnd }

// IsOpen reports whether s holds a parameter whose value comes when the job runs.
func IsOpen(s string) bool { return strings.Contains(s, MarkerStart) }

// CutMarker splits s around its first marker.
func CutMarker(s string) (before, slot, after string, found bool) {
	before, rest, found := strings.Cut(s, MarkerStart)
	slot, after, _ = strings.Cut(rest, MarkerEnd)
	return before, slot, after, found
}

// ReplaceMarkers returns s with each marker replaced by the value of its slot.
func ReplaceMarkers(s string, value func(slot string) string) string {
	var out strings.Builder
	for {
		before, slot, after, found := CutMarker(s)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		out.WriteString(value(slot))
		s = after
	}
}

// Readable shows each open parameter in s as $name, for messages.
func Readable(s string) string {
	return ReplaceMarkers(s, func(slot string) string { return "$" + nameOf(slot) })
}

// Template returns the printable form of s that Values fills in: each open
// parameter is ${slot}, and each other dollar sign is doubled.
func Template(s string) string {
	return ReplaceMarkers(strings.ReplaceAll(s, "$", "$$"), func(slot string) string { return "${" + slot + "}" })
}

// nameOf returns the parameter that a slot belongs to. Later slots of one name are name#2, name#3...
func nameOf(slot string) string {
	name, _, _ := strings.Cut(slot, "#")
	return name
}

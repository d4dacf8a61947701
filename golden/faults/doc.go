// Package faults has the tests that run real binaries into faults and limits: kills, signals, a full disk,
// failing functions and commands, a shared cache, and bags that do not fit in memory.
//
// It is apart from package golden because a child's peak memory, as the system reports it, starts at its parent's.
package faults

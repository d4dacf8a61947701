//go:build unix

package spark

import "syscall"

func makeNamedPipe(name string) error { return syscall.Mkfifo(name, 0o600) }

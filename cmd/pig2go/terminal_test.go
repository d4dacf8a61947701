//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

const (
	ctrlC, ctrlD, ctrlU, up = "\x03", "\x04", "\x15", "\x1b[A"
	// patience covers a first build with an empty cache.
	patience = 3 * time.Minute
)

// terminal is pig2go on a pseudo-terminal.
type terminal struct {
	t       *testing.T
	process *exec.Cmd
	device  *os.File
	output  chan string
	unread  string
}

// startTerminal runs pig2go in dir, which is also its home folder.
func startTerminal(t *testing.T, dir string, args ...string) *terminal {
	process := exec.Command("pig2go", args...)
	process.Dir, process.Env = dir, append(process.Environ(), append(userVariables(t), "HOME="+dir, "TERM=xterm")...)
	device, err := pty.StartWithSize(process, &pty.Winsize{Rows: 24, Cols: 200})
	must(t, err)
	term := &terminal{t: t, process: process, device: device, output: make(chan string, 1<<16)}
	go func() {
		defer close(term.output)
		for buffer := make([]byte, 4096); ; {
			n, err := device.Read(buffer)
			if err != nil {
				return
			}
			term.output <- string(buffer[:n])
		}
	}()
	t.Cleanup(func() {
		_ = process.Process.Kill()
		device.Close()
	})
	return term
}

// press types keys, and waits until the terminal has shown each pattern in turn.
func (term *terminal) press(keys string, patterns ...string) {
	term.t.Helper()
	_, err := term.device.WriteString(keys)
	must(term.t, err)
	for _, pattern := range patterns {
		wanted, deadline := regexp.MustCompile(pattern), time.After(patience)
		for !wanted.MatchString(term.unread) {
			text := ""
			select {
			case text = <-term.output:
			case <-deadline:
			}
			if term.unread += text; text == "" {
				term.t.Fatalf("after %q, the terminal did not show %q but:\n%s", keys, pattern, term.unread)
			}
		}
		term.unread = term.unread[wanted.FindStringIndex(term.unread)[1]:]
	}
}

func TestShellOnATerminal(t *testing.T) {
	t.Parallel()
	const prompt = `\n[^\n]*grunt> `
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "in.tsv"), []byte("ana\t3\nbo\t4\n"), 0o600))
	term := startTerminal(t, dir, "-x", "local")
	term.press("", prompt)
	term.press("visits = LOAD 'in.tsv'\r", ">> ")
	term.press("AS (user:chararray, bytes:long);\r", prompt)

	// A mistake, and a statement that is dropped, change nothing.
	term.press("visits = FILTER visits BY byts > 3;\r", `did you mean "bytes"`, prompt)
	term.press("visits = LIMIT\r", ">> ")
	// The editor shows its prompt a moment before it takes over Ctrl-C. An echo proves that it has.
	term.press("visits", "visits")
	term.press(ctrlC, prompt)

	term.press("by_user = GRO\t vis\t BY us\t;\r", prompt)
	term.press("loud = FOREACH by_u\t GENER\t UPP\t(gro\t), SUM(visits.b\t);\r", prompt)
	term.press("DUMP loud;\r", `\(ANA,3\)\r\n\(BO,4\)\r\n`, "read 2 rows", prompt)

	// Ctrl-C stops only the job.
	term.press("sh echo $((6*7)) && sleep 600\r", "42")
	term.press(ctrlC, "stopped", prompt)
	term.press("describe lo\t;\r", `loud: \{`, prompt)
	term.press(up+"\r", `loud: \{`, prompt)
	term.press("history\r", `2 +by_user = GROUP visits BY user;`, prompt)
	term.press(ctrlD)
	must(t, term.process.Wait())

	// The next shell has the history, in which a statement of two lines is one.
	term = startTerminal(t, dir, "shell")
	term.press("", prompt)
	term.press("visits = LO"+up, `visits = LOAD 'in.tsv' AS \(user`)
	term.press("\x05" + ctrlU + "quit\r")
	must(t, term.process.Wait())
}

func TestProgressOnATerminal(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// The command holds the stage up, as the input is more than a pipe takes.
	must(t, os.WriteFile(filepath.Join(dir, "in.txt"), []byte(strings.Repeat(strings.Repeat("x", 4000)+"\n", 500)), 0o600))
	term := startTerminal(t, dir, "-e", "a = LOAD 'in.txt'; b = STREAM a THROUGH `until test -e seen; do sleep 0.1; done; cat`; STORE b INTO 'out'")
	term.press("", `command-line:1: a +\d+% .*B/s +\d+s left`)
	must(t, os.WriteFile(filepath.Join(dir, "seen"), nil, 0o600))
	term.press("", "read 500 rows", "wrote 500 rows")
	must(t, term.process.Wait())
}

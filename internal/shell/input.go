package shell

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/peterh/liner"
	"golang.org/x/term"
)

// historyFile is in the user's home folder.
const historyFile = ".pig2go_history"

// errDropped is Ctrl-C at a prompt.
var errDropped = liner.ErrPromptAborted

// input gives lines: from a line editor on a terminal, and otherwise as they come, with no prompts.
type input struct {
	plain  *bufio.Reader
	editor *liner.State
	// Jobs find the terminal in its normal mode.
	normal, editing liner.ModeApplier
}

func openInput(words *vocabulary) *input {
	normal, err := liner.TerminalMode()
	if err != nil || !term.IsTerminal(int(os.Stdout.Fd())) {
		return &input{plain: bufio.NewReader(os.Stdin)}
	}
	// A Ctrl-C between a job and the next prompt must not end the shell.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	in := &input{editor: liner.NewLiner(), normal: normal}
	in.editing, _ = liner.TerminalMode()
	in.editor.SetCtrlCAborts(true)
	in.editor.SetMultiLineMode(true)
	in.editor.SetTabCompletionStyle(liner.TabPrints)
	in.editor.SetWordCompleter(words.complete)
	// A shell works without its history, so errors of that file are ignored.
	if file, err := openHistory(os.O_RDONLY); err == nil {
		_, _ = in.editor.ReadHistory(file)
		file.Close()
	}
	fmt.Println(`pig2go shell. Type "help" for help, or "quit" to leave.`)
	return in
}

// openHistory keeps the file private, as statements may hold passwords.
func openHistory(flags int) (*os.File, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, err
	}
	return os.OpenFile(filepath.Join(home, historyFile), flags, 0o600)
}

func (in *input) interactive() bool { return in.editor != nil }

func (in *input) line(prompt string) (string, error) {
	if !in.interactive() {
		line, err := in.plain.ReadString('\n')
		if errors.Is(err, io.EOF) && line != "" {
			err = nil
		}
		return strings.TrimRight(line, "\r\n"), err
	}
	if err := in.editing.ApplyMode(); err != nil {
		return "", err
	}
	line, err := in.editor.Prompt(prompt)
	if errors.Is(err, io.EOF) {
		fmt.Println()
	}
	return line, errors.Join(err, in.normal.ApplyMode())
}

// remember adds a statement to the history. Its lines become one, unless a comment would then swallow the rest.
func (in *input) remember(statement string) {
	if !in.interactive() {
		return
	}
	lines := strings.Split(strings.TrimSpace(statement), "\n")
	if !strings.Contains(statement, "--") {
		lines = []string{strings.Join(lines, " ")}
	}
	for _, line := range lines {
		in.editor.AppendHistory(line)
	}
	if file, err := openHistory(os.O_WRONLY | os.O_CREATE | os.O_TRUNC); err == nil {
		_, _ = in.editor.WriteHistory(file)
		file.Close()
	}
}

func (in *input) close() {
	if in.interactive() {
		_ = in.editor.Close()
	}
}

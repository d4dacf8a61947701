// Package shell is Grunt, Pig's interactive shell. It compiles each statement as it comes, and runs those that have an effect.
package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"

	"github.com/pig2go/pig2go/internal/runner"
	"github.com/pig2go/pig2go/transpile"
	"github.com/pig2go/pig2go/transpile/diag"
	"github.com/pig2go/pig2go/transpile/front"
)

const help = `Type Pig Latin. A statement ends with a semicolon, and may take several lines.

  DESCRIBE alias     its schema           DUMP alias          its rows
  EXPLAIN alias      its plan             ILLUSTRATE alias    sample rows after each statement
  run FILE           run a script here    exec FILE           run it with aliases of its own
  aliases            list the aliases     history             list what was entered
  SET key value      change a setting     quit, Ctrl-D        leave

  Files: cat, cd, cp, copyFromLocal, copyToLocal, ls, mkdir, mv, pwd, rm, rmf, fs -COMMAND, sh COMMAND

Tab completes aliases, fields, functions and keywords. Ctrl-C drops the statement, or stops the running job.
`

// ErrFailed says that a statement failed in a shell that was not reading from a terminal. It has been reported.
var ErrFailed = errors.New("a statement failed")

type shell struct {
	options transpile.Options
	// launch runs a job's binary and waits for it.
	launch  func(ctx context.Context, binary string) error
	session *transpile.Session
	words   vocabulary
	history []string
}

// Run reads statements from standard input until it ends or says quit.
func Run(options transpile.Options, launch func(ctx context.Context, binary string) error) error {
	s := &shell{options: options, launch: launch, session: transpile.NewSession("grunt", options)}
	in := openInput(&s.words)
	defer in.close()
	var failure error
	for {
		statement, err := s.read(in)
		if err == nil {
			err = s.obey(statement)
		}
		switch {
		case errors.Is(err, io.EOF), errors.Is(err, transpile.ErrQuit):
			return failure
		case err != nil && statement == "":
			return err
		case err != nil && !in.interactive():
			report(err)
			failure = ErrFailed
			if errors.Is(err, context.Canceled) {
				return failure
			}
		case err != nil:
			report(err)
		}
	}
}

// read returns lines up to the end of a statement.
func (s *shell) read(in *input) (string, error) {
	statement := ""
	for {
		prompt := "grunt> "
		if s.words.pending = statement; statement != "" {
			prompt = ">> "
		}
		line, err := in.line(prompt)
		switch {
		case errors.Is(err, errDropped):
			statement = ""
			continue
		case errors.Is(err, io.EOF) && statement != "":
			// The compiler says what is missing.
			return statement, nil
		case err != nil:
			return "", err
		case statement == "" && strings.TrimSpace(line) == "":
			continue
		}
		if statement += line + "\n"; !front.Incomplete(statement) {
			in.remember(statement)
			return statement, nil
		}
	}
}

func (s *shell) obey(statement string) error {
	statement = strings.TrimSpace(statement)
	switch strings.ToLower(strings.TrimRight(statement, "; ")) {
	case "help":
		fmt.Print(help)
	case "clear":
		fmt.Print("\x1b[H\x1b[2J")
	case "history":
		for i, entry := range s.history {
			fmt.Printf("%-4d%s\n", i+1, strings.ReplaceAll(entry, "\n", "\n    "))
		}
	case "history -n":
		fmt.Println(strings.Join(s.history, "\n"))
	default:
		return s.enter(statement)
	}
	return nil
}

func (s *shell) enter(statement string) error {
	// Ctrl-C ends this statement, and not the shell.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	err := s.session.Enter(statement, func(script *transpile.Script, warnings *diag.List) error {
		fmt.Fprint(os.Stderr, warnings.Render())
		s.words.learn(script)
		return s.run(ctx, script)
	})
	switch {
	case err == nil:
		s.history = append(s.history, statement)
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return err
}

func (s *shell) run(ctx context.Context, script *transpile.Script) error {
	if text, known := script.Printed(); known {
		fmt.Print(text)
		return nil
	}
	binary, err := runner.Build(ctx, script, s.options)
	if err != nil {
		return err
	}
	return s.launch(ctx, binary)
}

func report(err error) {
	// A job that exits has said why.
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("stopped")
	}
	fmt.Fprintln(os.Stderr, err)
}

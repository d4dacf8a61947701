//go:build ignore

// This program runs ANTLR and keeps only its Go files, made clean under gofmt and go vet.
package main

import (
	"bytes"
	"go/format"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

// ANTLR keeps the label errorExit in use with a jump after the return, which go vet calls unreachable.
var unreachableJump = regexp.MustCompile(`(?m)^\s*goto errorExit // Trick.*\n`)

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	dir, err := os.MkdirTemp("", "grammar")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	antlr := exec.Command("antlr4", "-Dlanguage=Go", "-Werror", "-no-listener", "-package", "grammar", "-o", dir, "PigLexer.g4", "PigParser.g4")
	antlr.Stdout, antlr.Stderr = os.Stdout, os.Stderr
	if err := antlr.Run(); err != nil {
		return err
	}
	for _, name := range []string{"pig_lexer.go", "pig_parser.go"} {
		code, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		code = unreachableJump.ReplaceAll(code, nil)
		code = bytes.ReplaceAll(code, []byte("\nerrorExit:"), []byte("\ngoto errorExit\nerrorExit:"))
		if code, err = format.Source(code); err != nil {
			return err
		}
		if err := os.WriteFile(name, code, 0o644); err != nil {
			return err
		}
	}
	return nil
}

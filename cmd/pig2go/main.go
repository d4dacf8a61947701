// Pig2go compiles Apache Pig Latin scripts to Go programs. Run `pig2go help` for its commands.
package main

import (
	"os"

	"github.com/pig2go/pig2go/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }

// Package runner is what `pig2go run` and the golden tests share: the flags, and the way from a script to its binaries.
package runner

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/pig2go/pig2go/transpile"
	"github.com/pig2go/pig2go/transpile/front"
	"github.com/pig2go/pig2go/transpile/gobuild"
)

// ForHost returns options with what holds for a script that is about to run here.
func ForHost(options transpile.Options) transpile.Options {
	options.Mode, options.Target = front.Closed, gobuild.Host()
	return options
}

// Build returns the path of a script's binary in the cache. It puts the script's secrets in the environment, where the binary finds them.
func Build(ctx context.Context, script *transpile.Script, options transpile.Options) (string, error) {
	for name, value := range script.Secrets {
		if err := os.Setenv(name, value); err != nil {
			return "", fmt.Errorf("cannot set %s: %w", name, err)
		}
	}
	program, err := script.Program()
	if err != nil {
		return "", err
	}
	return gobuild.Builder{Target: options.Target, Progress: options.Progress}.Build(ctx, program)
}

// Each builds the parts of a script, and has launch run each before the next is compiled. It writes the compiler's warnings to warnings.
func Each(ctx context.Context, source transpile.Source, options transpile.Options, warnings io.Writer, launch func(binary string, last bool) error) error {
	for script, diags := range transpile.Parts(source, options) {
		if diags.HasErrors() {
			return diags
		}
		fmt.Fprint(warnings, diags.Render())
		binary, err := Build(ctx, script, options)
		if err == nil {
			err = launch(binary, !script.Partial)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

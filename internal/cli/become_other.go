//go:build !unix

package cli

import "context"

// become runs a job as a child, where a process cannot be replaced.
func become(ctx context.Context, binary string, args []string) error {
	return launch(ctx, binary, args)
}

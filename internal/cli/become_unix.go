//go:build unix

package cli

import (
	"context"
	"fmt"
	"os"
	"syscall"
)

// become replaces this process with a job, which then gets its signals and the compiler's memory.
func become(ctx context.Context, binary string, args []string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return fmt.Errorf("cannot start %s: %w", binary, syscall.Exec(binary, append([]string{"pig2go run"}, args...), os.Environ()))
}

//go:build !linux && !darwin

package fsys

import (
	"errors"
	"os"
)

func exchange(_, _ string) error { return errors.ErrUnsupported }

func startWriteBack(*os.File, int64, int64) {}

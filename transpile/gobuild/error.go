package gobuild

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pig2go/pig2go"
)

// Fault says whose mistake made a build fail.
type Fault uint8

// The faults.
const (
	// Setup is a failure of the go command itself, such as a module that cannot be fetched.
	Setup Fault = iota
	// UserCode is a compile error in the user's Go.
	UserCode
	// GeneratedCode is a compile error in what pig2go wrote or embeds.
	GeneratedCode
)

// Error is a failure of go build.
type Error struct {
	Fault Fault
	// Output is what the go command printed.
	Output string
}

func (e *Error) Error() string {
	switch e.Fault {
	case UserCode:
		return "your Go code does not compile:\n" + e.Output
	case GeneratedCode:
		return "internal error: Go rejects the code that pig2go generated. This is a bug in pig2go, not in your script; " +
			"please report it with the script.\n" + e.Output
	default:
		return "the go command could not build the program:\n" + e.Output
	}
}

// blame reads the output of go build, which ran in dir and heads each package's errors with "# path".
func blame(output, dir, program string) *Error {
	failure := &Error{Fault: Setup}
	var lines []string
	for line := range strings.Lines(output) {
		failed, isHeading := strings.CutPrefix(strings.TrimSpace(line), "# ")
		switch {
		case !isHeading:
			lines = append(lines, line)
		case !strings.HasPrefix(failed, program) && !strings.HasPrefix(failed+"/", pig2go.Module+"/rt/"):
			failure.Fault = UserCode
		case failure.Fault == Setup:
			failure.Fault = GeneratedCode
		}
	}
	failure.Output = Relocate(strings.TrimSpace(strings.Join(lines, "")), dir)
	return failure
}

// Relocate rewrites the file names that start the lines of a go command's output,
// which are relative to dir, as the user would type them.
func Relocate(output, dir string) string {
	return regexp.MustCompile(`(?m)^\S[^\n]*?\.go:`).ReplaceAllStringFunc(output, func(file string) string {
		if strings.HasPrefix(file, ".") {
			file = filepath.Join(dir, file)
		}
		return Shorten(file)
	})
}

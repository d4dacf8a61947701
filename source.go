// Package pig2go holds the source of the runtime, so that an installed pig2go
// builds programs anywhere, and always against the runtime that it was made with.
// The compiler's API is in package transpile.
package pig2go

import "embed"

// Module is the path of this module.
const Module = "github.com/pig2go/pig2go"

// Source holds go.mod, go.sum and the rt folder.
//
//go:embed go.mod go.sum rt
var Source embed.FS

package library

import "github.com/pig2go/pig2go/transpile/signature"

func builtinOverloads(string) []func() *signature.Func { return nil }
func builtinNames() []string { return nil }

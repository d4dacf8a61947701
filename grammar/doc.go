// Package grammar holds the ANTLR grammar of Pig Latin and the lexer and parser
// generated from it. After a change to a .g4 file, run `go generate ./grammar`
// with ANTLR 4.13's antlr4 command on PATH.
package grammar

//go:generate go run generate.go

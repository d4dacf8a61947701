// Package piggybank holds Piggybank's evaluation functions, under their Java class names.
//
// It follows the conventions of package builtin. A Piggybank function that is the
// same as a builtin is not here: the builtin answers to both names.
package piggybank

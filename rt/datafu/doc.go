// Package datafu has the most used functions of Apache DataFu, under their class names.
//
// Where a result has the fields of an argument, the checker supplies its schema.
package datafu

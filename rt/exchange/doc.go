// Package exchange holds the operators that must see all their input before they give any output: GROUP, COGROUP,
// DISTINCT, JOIN, CROSS, ORDER, RANK, LIMIT and scalars, and the ORDER and DISTINCT of nested blocks.
//
// It sees only bytes. Generated code encodes each row as a key and a value, and gives it to a Writer. Keys are equal
// when their bytes are, and no key of an operator may be a proper prefix of another.
//
// Writers copy records into pointer-free blocks, which go to temporary files when memory runs short. An operator
// that matches keys lays its blocks out in one of two ways:
//
//   - By hash, in partitions that each fit in a cache and are grouped with a hash table.
//   - Sorted, with equal keys found side by side. This serves when the result must be in key order, and for any
//     partition that is too large for memory.
//
// A stretch of a block is marked with the input and the task that wrote it. Reading stretches in that order restores
// input order, whatever the number of workers, so records carry no position of their own.
package exchange

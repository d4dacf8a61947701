package record

import "github.com/pig2go/pig2go/rt"

const (
	defaultReadSize  = 256 << 10
	defaultBatchRows = 512
)

// Buffers is the memory that one worker's loaders reuse from split to split. The zero value is ready for use.
type Buffers struct {
	// ReadSize is the number of bytes read at a time, and BatchRows the most rows in a batch of Values.
	// Zero means a size that suits the processor's caches.
	ReadSize, BatchRows int

	// The rest is for loaders, and holds nothing between two splits.
	Text        []byte
	Marks       []int32
	Before, End []int32
	Lines       []int64
	Fields      Fields
	Values      Values
	Scratch     rt.Scratch
}

// BlockSize is ReadSize, or its default.
func (b *Buffers) BlockSize() int {
	if b.ReadSize > 0 {
		return b.ReadSize
	}
	return defaultReadSize
}

// AddRow adds a row to the batch of Values, and flushes that when it is full. It returns false if each did.
func (b *Buffers) AddRow(row rt.Tuple, line int64, each func(*Values) bool) bool {
	b.Values.Add(row, line)
	limit := b.BatchRows
	if limit <= 0 {
		limit = defaultBatchRows
	}
	return b.Values.Rows() < limit || b.Flush(each)
}

// Flush passes the batch of Values to each unless it is empty, and then frees it and the Scratch for reuse.
// It returns false if each did.
func (b *Buffers) Flush(each func(*Values) bool) bool {
	more := b.Values.Rows() == 0 || each(&b.Values)
	b.Values.Reset()
	b.Scratch.Reset()
	return more
}

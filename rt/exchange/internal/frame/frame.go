// Package frame lays out records in blocks: a header with two lengths, then the key, then the value.
//
// Every record is followed by Pad bytes that may be read, so that short keys are loaded and short records are copied
// in whole words. Whoever owns a buffer of records leaves that much capacity after the last one.
package frame

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"

	"github.com/pig2go/pig2go/rt/exchange/internal/arena"
)

const (
	// Pad is the number of readable bytes after every record.
	Pad = 32
	// MaxSize is the most bytes in a record. It is one less than a power of two.
	MaxSize = 1<<30 - 1
	// Room is the capacity that Put needs beyond a record's Size.
	Room = longHeader + Pad

	// A short header is a byte for each length. A long one is longMark and four bytes for each.
	shortHeader = 2
	longHeader  = 9
	longMark    = math.MaxUint8
)

// Record is a key and a value, borrowed from a buffer. The zero Record is null.
type Record struct {
	data          *byte
	keySize, size uint32
}

// Make gives the record with the key b[:keySize] and the value b[keySize:]. Its padding is the caller's duty.
func Make(b []byte, keySize int) Record {
	return Record{unsafe.SliceData(b), uint32(keySize), uint32(len(b))}
}

// IsNull reports whether the record stands for the missing side of an outer join.
func (r Record) IsNull() bool { return r.data == nil }

// Key gives the key.
func (r Record) Key() []byte { return unsafe.Slice(r.data, r.keySize) }

// Value gives the value.
func (r Record) Value() []byte { return unsafe.Slice(r.data, r.size)[r.keySize:] }

// Bytes gives the key and the value together.
func (r Record) Bytes() []byte { return unsafe.Slice(r.data, r.size) }

// KeySize is the length of the key.
func (r Record) KeySize() int { return int(r.keySize) }

// Size is the length of the key and the value.
func (r Record) Size() int { return int(r.size) }

// Window gives the Pad bytes from an offset that is at most Size. They may reach past the record.
func Window(r Record, offset int) *[Pad]byte {
	return (*[Pad]byte)(unsafe.Add(unsafe.Pointer(r.data), offset))
}

// Address is where the record's key starts.
func Address(r Record) arena.Address { return arena.Address(unsafe.Pointer(r.data)) }

// Cut gives the record without the last n bytes of its value.
func Cut(r Record, n int) Record { return Record{r.data, r.keySize, r.size - uint32(n)} }

// Inner gives the record that was appended as the value of r.
func Inner(r Record) Record {
	inner, _ := At(r.Bytes(), r.KeySize())
	return inner
}

// Put appends a record to a block that has r.Size()+Room bytes to spare. It may overwrite all of those.
func Put(block []byte, r Record) []byte {
	if r.size > Pad {
		return append(appendHeader(block, r), r.Bytes()...)
	}
	at := len(block)
	to := (*[shortHeader + Pad]byte)(block[at : at+shortHeader+Pad])
	to[0], to[1] = byte(r.keySize), byte(r.size)
	// Go copies 16 bytes in one move, but would call memmove for 32 that may overlap.
	from := Window(r, 0)
	*(*[Pad / 2]byte)(to[shortHeader:]) = [Pad / 2]byte(from[:])
	*(*[Pad / 2]byte)(to[shortHeader+Pad/2:]) = [Pad / 2]byte(from[Pad/2:])
	return block[:at+shortHeader+int(r.size)]
}

// Append appends a record, which need not be padded, to a buffer that grows as needed and ends up padded.
func Append(buffer []byte, r Record) []byte {
	buffer = slices.Grow(buffer, r.Size()+Room)
	return append(appendHeader(buffer, r), r.Bytes()...)
}

func appendHeader(b []byte, r Record) []byte {
	if r.size < longMark {
		return append(b, byte(r.keySize), byte(r.size))
	}
	return binary.LittleEndian.AppendUint64(append(b, longMark), uint64(r.keySize)|uint64(r.size)<<32)
}

// At gives the record whose header is at an offset in a padded block, and the offset after it.
func At(block []byte, offset int) (r Record, next int) {
	header := (*[longHeader]byte)(unsafe.Pointer(&block[offset]))
	if header[0] != longMark {
		r = Record{&header[shortHeader], uint32(header[0]), uint32(header[1])}
		return r, offset + shortHeader + int(r.size)
	}
	sizes := binary.LittleEndian.Uint64(header[1:])
	r = Record{(*byte)(unsafe.Add(unsafe.Pointer(header), longHeader)), uint32(sizes), uint32(sizes >> 32)}
	return r, offset + longHeader + int(r.size)
}

// Decode appends the records of a padded block to records until there are limit of them, and gives the rest of it.
func Decode(records []Record, block []byte, limit int) (decoded []Record, rest []byte) {
	at := 0
	for at < len(block) && len(records) < limit {
		var r Record
		r, at = At(block, at)
		records = append(records, r)
	}
	return records, block[at:]
}

// NewBuffer gives a buffer of the given length with padding after it.
func NewBuffer(size int) []byte { return make([]byte, size, size+Pad) }

package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash"
	"os"
)

// Key is a digest of everything that an entry was made from.
type Key struct {
	digest hash.Hash
}

// NewKey returns a key that starts with parts.
func NewKey(parts ...string) *Key { return (&Key{digest: sha256.New()}).Add(parts...) }

// Add adds parts to k and returns k.
func (k *Key) Add(parts ...string) *Key {
	for _, part := range parts {
		k.AddBytes([]byte(part))
	}
	return k
}

// AddBytes adds one part to k and returns k.
func (k *Key) AddBytes(part []byte) *Key {
	k.digest.Write(binary.AppendUvarint(nil, uint64(len(part))))
	k.digest.Write(part)
	return k
}

// AddFile adds the content of a file, or the fact that it cannot be read.
func (k *Key) AddFile(path string) *Key {
	content, err := os.ReadFile(path)
	return k.Add(fmt.Sprint(err == nil)).AddBytes(content)
}

// AddProgram adds the size and time of a program, which is too large to read on every run.
func (k *Key) AddProgram(path string) *Key {
	if info, err := os.Stat(path); err == nil {
		k.Add(path, fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
	}
	return k
}

// String returns the key as 32 hexadecimal digits.
func (k *Key) String() string { return hex.EncodeToString(k.digest.Sum(nil)[:16]) }

// Name returns the name of the entry of a kind, which is a lower-case word.
func (k *Key) Name(kind string) string { return kind + "-" + k.String() }

package bloom

import (
	"encoding/binary"
	"math/bits"
)

// jenkins is Bob Jenkins's lookup3 hash. Each of its steps changes one of three words, which take turns.
func jenkins(key []byte, seed uint32) uint32 {
	const blockSize = 12
	start := 0xDEADBEEF + uint32(len(key)) + seed
	state := [3]uint32{start, start, start}
	for len(key) > 0 {
		var block [blockSize]byte
		key = key[copy(block[:], key):]
		a := state[0] + binary.LittleEndian.Uint32(block[0:])
		b := state[1] + binary.LittleEndian.Uint32(block[4:])
		c := state[2] + binary.LittleEndian.Uint32(block[8:])
		if len(key) == 0 {
			for _, turn := range [...]int{14, 11, 25, 16, 4, 14, 24} {
				a, b, c = b, (c^b)-bits.RotateLeft32(b, turn), a
			}
			return b
		}
		for _, turn := range [...]int{4, 6, 8, 16, 19, 4} {
			a, b, c = b, c+b, (a-c)^bits.RotateLeft32(c, turn)
		}
		state = [3]uint32{a, b, c}
	}
	return start
}

// murmur is MurmurHash2 as Hadoop has it, where the last bytes are signed.
func murmur(key []byte, seed uint32) uint32 {
	const multiplier = 0x5BD1E995
	h := seed ^ uint32(len(key))
	for ; len(key) >= 4; key = key[4:] {
		k := binary.LittleEndian.Uint32(key) * multiplier
		h = h*multiplier ^ (k^k>>24)*multiplier
	}
	for i, c := range key {
		h ^= uint32(int8(c)) << (8 * i)
	}
	if len(key) > 0 {
		h *= multiplier
	}
	h = (h ^ h>>13) * multiplier
	return h ^ h>>15
}

package chars

// Delimiters sets bit i if byte i of block, which has at most 64, is one at which TOKENIZE
// splits by default: a space, a double quote, a parenthesis, an asterisk or a comma.
func Delimiters(block string) uint64 {
	if len(block) < 16 {
		return portableDelimiters(block)
	}
	return vectorDelimiters(block)
}

// portableDelimiters is Delimiters in plain Go.
func portableDelimiters(block string) (found uint64) {
	if len(block) < 8 {
		var x uint64
		for i := range len(block) {
			x |= uint64(block[i]) << (8 * i & 63)
		}
		return delimiterBits(x)
	}
	last := len(block) - 8
	for at := 0; at < last; at += 8 {
		found |= delimiterBits(Word(block[at:at+8])) << (at & 63)
	}
	return found | delimiterBits(Word(block[last:]))<<(last&63)
}

// delimiterBits sets bit i if byte i of x is 0x20, 0x22, 0x28, 0x29, 0x2A or 0x2C.
func delimiterBits(x uint64) uint64 {
	const (
		lowNibbles = 0x0F * EachByte
		gather     = 0x0002040810204081 // moves the top bit of each byte into the top byte
	)
	otherRow := (x>>4^0x02*EachByte)&lowNibbles + 0x7F*EachByte
	bit0, bit1, bit2, bit3 := x<<7, x<<6, x<<5, x<<4
	column := ^(bit2 | bit0) | bit3&^bit1&(bit2^bit0)
	return column &^ otherRow & HighBits * gather >> 56
}

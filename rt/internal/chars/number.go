package chars

import "strconv"

// AppendPadded appends n with at least width digits, after its sign.
func AppendPadded(dst []byte, n, width int) []byte {
	if width == 2 && uint(n) < 100 {
		return append(dst, byte('0'+n/10), byte('0'+n%10))
	}
	if n < 0 {
		dst, n = append(dst, '-'), -n
	}
	for rest := n / 10; rest > 0; rest /= 10 {
		width--
	}
	for range width - 1 {
		dst = append(dst, '0')
	}
	return strconv.AppendInt(dst, int64(n), 10)
}

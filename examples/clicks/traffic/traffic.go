// Package traffic makes up clicks for a load test.
package traffic

import (
	"hash/crc32"
	"iter"
	"math/rand/v2"
)

var pages = []string{"/", "/basket", "/help", "/search"}

// Click is one member of the bag that Clicks returns.
type Click struct {
	Account string `pig:"account"`
	Page    string `pig:"page"`
}

// Clicks gives the clicks of an account, the same on every run. FLATTEN takes them one by one, so no bag is built.
func Clicks(account string, visits int32) iter.Seq[Click] {
	return func(yield func(Click) bool) {
		random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(account))), 0))
		for range visits {
			if !yield(Click{account, pages[random.IntN(len(pages))]}) {
				return
			}
		}
	}
}

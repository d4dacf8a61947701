//go:build !unix

package main

import "os"

// peakBytes is 0 where the system keeps no peak for a process that has ended.
func peakBytes(*os.ProcessState) int64 { return 0 }

func settleDisk() {}

package job

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// unknownMemory is the default on a system that does not tell how much it has.
const unknownMemory = 1 << 30

// DefaultMemory is half of the machine's memory, or of the container's limit if that is lower.
func DefaultMemory() int64 {
	total, err := memlimit.FromSystem()
	if err != nil {
		return unknownMemory
	}
	if limit, err := memlimit.FromCgroup(); err == nil && limit > 0 {
		total = min(total, limit)
	}
	return int64(total / 2)
}

const (
	// garbageShare is the fraction of the job's memory that garbage may take.
	garbageShare = 8
	// minGarbage is the garbage that is not worth a collection, if the job's memory allows that much.
	minGarbage = 64 << 20
	// leastHeap is the heap below which the runtime ignores the live size.
	leastHeap  = 4 << 20
	minPercent = 20
	fullSpeed  = 300
)

// paceCollector makes collections rare while the garbage stays a small share of the memory, unless the user set GOGC.
// A soft memory limit would not do: most of a job's memory is outside the heap, and a heap above the limit thrashes.
func paceCollector(memory int64) {
	if os.Getenv("GOGC") != "" {
		return
	}
	var adjust func(live int64)
	adjust = func(live int64) {
		debug.SetGCPercent(collectorPercent(live, memory))
		// The cleanup of an object that nothing refers to runs after the next collection.
		runtime.AddCleanup(new(cacheLine), func(struct{}) { adjust(liveHeap()) }, struct{}{})
	}
	adjust(0)
}

func collectorPercent(live, memory int64) int {
	live = max(live, leastHeap)
	garbage := min(max(live*fullSpeed/100, minGarbage), memory/garbageShare)
	return int(max(garbage*100/live, minPercent))
}

func liveHeap() int64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

package rt

import (
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	quarterHour   = 15 * 60
	secondsPerDay = 24 * 60 * 60
)

// Making a zone allocates, and loading one reads a file, so each is kept.
var (
	fixedZones [2 * secondsPerDay / quarterHour]atomic.Pointer[time.Location]
	namedZones sync.Map // of name to *time.Location, which is nil for an unknown name
)

// FixedZone returns the nameless zone that is offset seconds east of UTC.
func FixedZone(offset int) *time.Location {
	if offset == 0 {
		return time.UTC
	}
	if offset%quarterHour != 0 || offset <= -secondsPerDay || offset >= secondsPerDay {
		return time.FixedZone("", offset)
	}
	slot := &fixedZones[(offset+secondsPerDay)/quarterHour]
	if slot.Load() == nil {
		slot.Store(time.FixedZone("", offset))
	}
	return slot.Load()
}

// inZone moves t to the zone of that name if it has the given offset at t, and otherwise to the bare offset.
// A UDF may have made up the name.
func inZone(t time.Time, name string, offset int) time.Time {
	if name != "" {
		if zone := namedZone(name); zone != nil && offsetAt(t.Unix(), zone) == offset {
			return t.In(zone)
		}
	}
	return t.In(FixedZone(offset))
}

func namedZone(name string) *time.Location {
	known, ok := namedZones.Load(name)
	if !ok {
		kept := strings.Clone(name)
		zone, _ := time.LoadLocation(kept)
		known, _ = namedZones.LoadOrStore(kept, zone)
	}
	zone, _ := known.(*time.Location)
	return zone
}

func offsetAt(unix int64, zone *time.Location) int {
	_, offset := time.Unix(unix, 0).In(zone).Zone()
	return offset
}

// AtWallClock returns the instant at which clocks in zone read what wall reads in UTC.
// Of a repeated time it gives the earlier. It is not ok for a time that daylight saving skips.
func AtWallClock(wall time.Time, zone *time.Location) (time.Time, bool) {
	if zone == time.UTC {
		return wall.UTC(), true
	}
	for _, nearby := range [...]int64{-secondsPerDay, 0, secondsPerDay} {
		offset := offsetAt(wall.Unix()+nearby, zone)
		if unix := wall.Unix() - int64(offset); offsetAt(unix, zone) == offset {
			return time.Unix(unix, int64(wall.Nanosecond())).In(zone), true
		}
	}
	return time.Time{}, false
}

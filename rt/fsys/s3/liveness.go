package s3

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strconv"
	"time"

	"github.com/pig2go/pig2go/rt/fsys/internal/remote"
)

// silence is how long a commit must show no sign of life before another run takes it for killed.
var silence = 10 * time.Second

const beatsPerSilence = 10

func pulseOf(private remote.Private) string { return path.Join(string(private), "pulse") }

// beat shows that the run is alive, until stop is called.
func (s *staging) beat() (stop func()) {
	ctx, cancel := context.WithCancel(s.bucket.ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for n := 0; remote.Wait(ctx, max(silence/beatsPerSilence, 100*time.Millisecond)) == nil; n++ {
			// A lost beat does no harm, and the commit's own requests report an outage.
			_ = s.bucket.put(keyOf(pulseOf(s.private)), []byte(strconv.Itoa(n)))
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

// Recover undoes a commit into a folder that was cut short. One that is still under way it waits for.
func (b *bucket) Recover(name string) error {
	var last string
	for since := time.Now(); ; {
		entry, err := b.readJournal(name)
		if err != nil || entry.Run == "" {
			return err
		}
		pulse, err := b.statObject(pulseOf(remote.Private(path.Join(remote.Holder(name), entry.Run))))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if seen := entry.Run + pulse.etag; seen != last {
			last, since = seen, time.Now()
		}
		if time.Since(since) >= silence {
			return b.undo(name, entry.Run)
		}
		if err := remote.Wait(b.ctx, silence/beatsPerSilence); err != nil {
			return err
		}
	}
}

package arena

import (
	"fmt"
	"syscall"

	"golang.org/x/sys/unix"
)

func mapPages(size int) ([]byte, error) {
	pages, err := syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		return nil, fmt.Errorf("the system refused more memory (%w); lower --memory", err)
	}
	// Only a hint: a kernel without huge pages refuses it.
	_ = syscall.Madvise(pages, syscall.MADV_HUGEPAGE)
	return pages, nil
}

// unmap cannot fail, as it is given only what mapPages returned.
func unmap(pages []byte) { _ = syscall.Munmap(pages) }

// populate gets the pages of a region now, in one call. It is only a hint, which old kernels refuse.
func populate(region []byte, smallPages bool) {
	if smallPages {
		_ = unix.Madvise(region, unix.MADV_NOHUGEPAGE)
	}
	_ = unix.Madvise(region, unix.MADV_POPULATE_WRITE)
}

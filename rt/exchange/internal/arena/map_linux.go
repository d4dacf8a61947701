package arena

import (
	"fmt"
	"syscall"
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

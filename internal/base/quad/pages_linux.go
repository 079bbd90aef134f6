//go:build !race

package quad

import "golang.org/x/sys/unix"

// remap enlarges some pages, or none, without copying. It returns nil if it cannot.
func remap(old []byte, bytes int) (pages []byte) {
	if old == nil {
		pages, _ = unix.Mmap(-1, 0, bytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	} else {
		pages, _ = unix.Mremap(old, bytes, unix.MREMAP_MAYMOVE)
	}
	// Nodes are met in no order, and with small pages most looks would miss the TLB too.
	_ = unix.Madvise(pages, unix.MADV_HUGEPAGE)
	return pages
}

func unmap(pages []byte) { _ = unix.Munmap(pages) } // it fails only for pages that are not mapped

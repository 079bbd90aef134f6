package quad

import (
	"sync/atomic"
	"unsafe"
)

// array is a flat array without pointers, which Go's collector never scans.
type array[T branch | Plane | slot] struct {
	items []T
	// A mapped array moves to pages of its own once it is large, so that releasing it frees memory at once.
	mapped bool
	pages  []byte
}

const leastMapped, hugePage = 64 << 10, 2 << 20

// grow lengthens the array to at least n items. The new ones are zero.
func (a *array[T]) grow(n int) {
	if n > len(a.items) {
		a.resize(max(n, 2*len(a.items)))
	}
}

func (a *array[T]) resize(n int) {
	size := int(unsafe.Sizeof(*new(T)))
	if a.mapped && n*size >= leastMapped {
		unit := leastMapped
		if n*size >= hugePage {
			unit = hugePage
		}
		if pages := remap(a.pages, (n*size+unit-1)/unit*unit); pages != nil {
			items := unsafe.Slice((*T)(unsafe.Pointer(&pages[0])), len(pages)/size)
			if a.pages == nil {
				copy(items, a.items)
			}
			a.items, a.pages = items, pages
			return
		}
	}
	items := make([]T, n)
	copy(items, a.items)
	a.release()
	a.items = items
}

// prepare readies some unused items for writing. Whoever gets to a huge page also has the system map the next, or else
// all threads would come to that one together, and wait for it.
func (a *array[T]) prepare(from, to int) {
	clear(a.items[from:to]) // which fetches all their cache lines at once
	size := int(unsafe.Sizeof(*new(T)))
	page := to * size / hugePage
	if next := (page + 1) * hugePage; page > from*size/hugePage && next < len(a.pages) {
		atomic.AddUint32((*uint32)(unsafe.Pointer(&a.pages[next])), 0)
	}
}

func (a *array[T]) release() {
	if a.pages != nil {
		unmap(a.pages)
	}
	a.items, a.pages = nil, nil
}

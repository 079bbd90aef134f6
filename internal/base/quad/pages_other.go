//go:build !linux || race

package quad

// Only Linux enlarges pages in place, so elsewhere arrays stay on Go's heap. So they do for the race detector,
// which watches no other memory.
func remap([]byte, int) []byte { return nil }

func unmap([]byte) {}

//go:build cgo

package gpu

import (
	"slices"
	"testing"
)

func TestVisibleDevicesComeFirst(t *testing.T) {
	for _, c := range []struct {
		name, list    string
		numbers, want []int // by EGL's order
	}{
		{"no list", "", []int{2, 1, 0}, []int{0, 1, 2}},
		{"a driver that numbers all", "2", []int{0, 2, 1, 3}, []int{1, 0, 2, 3}},
		{"the list's order", "3, 1", []int{0, 2, 1, 3}, []int{3, 2, 0, 1}},
		{"a driver that hides the others", "2", []int{-1, -1, 0, -1}, []int{2, 0, 1, 3}},
		{"which numbers in the list's order", "3,1", []int{-1, 1, -1, 0}, []int{3, 1, 0, 2}},
		{"a UUID", "GPU-8932f937", []int{-1, 0}, []int{1, 0}},
		{"another maker's GPU before it", "0", []int{-1, 0}, []int{1, 0}},
		{"no CUDA", "1", []int{-1, -1}, []int{0, 1}},
		{"none visible", "-1", []int{0, -1, 1}, []int{0, 1, 2}},
	} {
		devices := slices.Sorted(slices.Values(c.want))
		got := visibleFirst(devices, c.list, func(device int) int { return c.numbers[device] })
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: the order is %v, want %v", c.name, got, c.want)
		}
	}
}

//go:build cgo

package gpu

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// visibleFirst puts first the devices that a list in the form of CUDA_VISIBLE_DEVICES names, in its order.
// That is how Slurm tells a task which GPU is its own. cudaNumber is negative for a device that has none.
func visibleFirst[Device comparable](devices []Device, list string, cudaNumber func(Device) int) []Device {
	if list == "" {
		return devices
	}
	names := strings.Split(strings.ReplaceAll(list, " ", ""), ",")
	numbers := map[Device]int{}
	for _, device := range devices {
		number := cudaNumber(device)
		if number >= 0 {
			numbers[device] = number
		}
	}
	// A driver may have read the list itself. It then numbers only the listed devices, from 0.
	renumbered := len(numbers) <= len(names)
	for _, number := range numbers {
		renumbered = renumbered && number < len(numbers)
	}
	rank := func(device Device) int {
		number, known := numbers[device]
		if known && renumbered {
			return number
		}
		place := slices.Index(names, strconv.Itoa(number))
		if known && place >= 0 {
			return place
		}
		return len(names)
	}
	byRank := func(a, b Device) int { return cmp.Compare(rank(a), rank(b)) }
	return slices.SortedStableFunc(slices.Values(devices), byRank)
}

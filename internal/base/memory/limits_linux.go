package memory

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// roomUnderLimits is how many more bytes the process may map.
func roomUnderLimits() int64 {
	var mapped, data, other int64 // in pages, and 0 if they cannot be read
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &mapped, &other, &other, &other, &other, &data)
	room := int64(Unlimited)
	for resource, used := range map[int]int64{unix.RLIMIT_AS: mapped, unix.RLIMIT_DATA: data} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil && limit.Cur < Unlimited {
			room = min(room, int64(limit.Cur)-used*int64(os.Getpagesize()))
		}
	}
	return room
}

package noise

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		columnSum = columnSumAVX2
	}
}

//go:noescape
func columnSumAVX2(group int64, keys *[32]uint64, rows *[32]uint32) uint64

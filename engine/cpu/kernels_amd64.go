package cpu

import (
	"golang.org/x/sys/cpu"

	"github.com/lifegl/lifegl/internal/device/machine"
	"github.com/lifegl/lifegl/internal/device/tile"
)

// kernelSets lists what this processor can run, fastest first.
func kernelSets() []*kernelSet {
	var sets []*kernelSet
	if cpu.X86.HasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW {
		sets = append(sets, vectorKernels("AVX-512", 64, machine.AVX512, hemAVX512, lifeAVX512))
	}
	if cpu.X86.HasAVX2 {
		sets = append(sets, vectorKernels("AVX2", 32, machine.AVX2, hemAVX2, lifeAVX2))
	}
	return append(sets, portable)
}

func vectorKernels(name string, vectorBytes int, target machine.Target, hem func(*byte, int, int), life func(*byte, *byte, int, int)) *kernelSet {
	return &kernelSet{
		name: name, vectorBytes: vectorBytes, target: target,
		transpose: func(to []byte, toStep int, from []byte, fromStep, length int) {
			_, _ = to[7*toStep+length-1], from[7*fromStep+length-1]
			transposeAVX2(&to[0], toStep, &from[0], fromStep, length)
		},
		gather: func(to, west, own, east []byte, rows int) {
			gatherAVX2(&to[0], &west[0], &own[0], &east[0], rows*rowBytes)
		},
		scatter: func(to, old, from []byte, stride, rows int, columns [tile.Words]uint64) [tile.Words]uint64 {
			scatterAVX2(&to[0], &old[0], &from[0], stride, rows*rowBytes, &columns[0])
			return columns
		},
		hem:  func(cells *weave, stride, length int) { hem(&cells[selvage], stride, length) },
		life: func(to, from *weave, stride, length int) { life(&to[selvage], &from[selvage], stride, length) },
	}
}

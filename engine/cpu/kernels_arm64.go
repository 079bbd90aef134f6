package cpu

import (
	"github.com/lifegl/lifegl/internal/device/machine"
	"github.com/lifegl/lifegl/internal/device/tile"
)

// kernelSets needs no probe: Go runs on no arm64 processor without NEON.
func kernelSets() []*kernelSet { return []*kernelSet{neon, portable} }

var neon = &kernelSet{
	name: "NEON", vectorBytes: 16, target: machine.NEON,
	transpose: func(to []byte, toStep int, from []byte, fromStep, length int) {
		_, _ = to[7*toStep+length-1], from[7*fromStep+length-1]
		transposeNEON(&to[0], toStep, &from[0], fromStep, length)
	},
	gather: func(to, west, own, east []byte, rows int) {
		gatherNEON(&to[0], &west[0], &own[0], &east[0], rows)
	},
	scatter: func(to, old, from []byte, stride, rows int, columns [tile.Words]uint64) [tile.Words]uint64 {
		scatterNEON(&to[0], &old[0], &from[0], stride, rows, &columns[0])
		return columns
	},
	hem:  func(cells *weave, stride, length int) { hemNEON(&cells[selvage], stride, length) },
	life: func(to, from *weave, stride, length int) { lifeNEON(&to[selvage], &from[selvage], stride, length) },
}

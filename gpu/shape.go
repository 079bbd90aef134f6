//go:build cgo

package gpu

import (
	"cmp"

	"github.com/lifegl/lifegl/internal/device/kernels"
	"github.com/lifegl/lifegl/internal/device/tile"
)

// shape is how the work is cut up for a device.
type shape struct {
	kernels    kernels.Set
	forcedRows int
	// fewRegisters is set where an invocation has half as many as on NVIDIA's cards.
	fewRegisters bool
	habits
}

// habits go with the kernel and not with the device, so that a card's kernels are fed
// in the same way wherever they are tested.
type habits struct {
	lanes    int  // in a work group of every shader but the group kernels
	inFlight int  // invocations that fill the device
	ternary  bool // whether to write logic for instructions of three inputs
	feed     tile.Limits
}

var (
	softwareHabits = habits{lanes: kernels.Wide.Lanes, inFlight: 128, feed: tile.Limits{Tiles: 4096, Batch: 32, Slack: 1.03}}
	// A card steps a tile 128 times in the time that the host takes to plan for it.
	cardHabits = habits{lanes: kernels.Strip.Lanes, inFlight: 100_000, ternary: true, feed: tile.Limits{Tiles: 32768, Batch: 128, Ahead: 1, Slack: 4}}
)

// chooseShape needs valid options.
func chooseShape(software bool, o Options) shape {
	named, _ := kernels.Parse(o.Kernel)
	s := shape{kernels: kernels.ForCards, forcedRows: o.Rows, habits: cardHabits}
	switch {
	case named[tile.Logical] == kernels.Wide || (software && o.Kernel == ""):
		s.kernels, s.habits = kernels.ForSoftware, softwareHabits
	case o.Depth != 0 || o.Width != 0 || o.Rows != 0:
		s.kernels[tile.Logical] = kernels.Strip
	}
	for family := range s.kernels {
		s.kernels[family] = cmp.Or(named[family], s.kernels[family])
	}
	k := &s.kernels[tile.Logical]
	k.Depth, k.Width = cmp.Or(o.Depth, k.Depth), cmp.Or(o.Width, k.Width)
	return s
}

// rows returns the length of strips for a dispatch that is so many strips across.
// They are as long as still fills the device, because each also steps 2*depth
// rows of halo.
func (s shape) rows(depth, across int) int {
	rows := tile.Side
	for rows > 4*depth && across*(tile.Side/rows) < s.inFlight {
		rows /= 2
	}
	return cmp.Or(s.forcedRows, rows)
}

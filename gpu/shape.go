//go:build cgo

package gpu

import (
	"cmp"

	"github.com/lifegl/lifegl/internal/tile"
)

// shape is how the stepping work is cut up for a device.
type shape struct {
	depth      int // generations in a pass
	texels     int // across a strip
	lanes      int // invocations in a work group
	batch      int // generations between two read-backs
	inFlight   int // invocations that fill the device
	forcedRows int
}

// chooseShape is a rule and not a calibration, which would add several shader
// compilations to every start.
func chooseShape(software bool, o Options) shape {
	// A generation keeps 5 registers for each of a strip's words, halo included.
	// Four generations of 5 words are 100, well within a GPU thread's 255. A
	// read-back stalls a GPU, so its batches are long.
	s := shape{depth: 4, texels: 1, lanes: 64, batch: 128, inFlight: 100_000}
	if software {
		// On a CPU spills are cheap and image access is dear, so strips are deep,
		// wide and long. A group is one vector.
		s = shape{depth: 8, texels: 2, lanes: 8, batch: 32, inFlight: 128}
	}
	s.depth, s.texels, s.forcedRows = cmp.Or(o.Depth, s.depth), cmp.Or(o.Width/texelCells, s.texels), o.Rows
	return s
}

// longestColorStrip keeps a strip of nothing but births below the 65535 loop
// iterations at which llvmpipe cuts a shader off.
const longestColorStrip = 32

// rows returns the length of strips for a dispatch that is so many strips across.
// They are as long as still fills the device, because each also steps 2*depth
// rows of halo.
func (s shape) rows(kind tile.Kind, depth, across int) int {
	rows := tile.Side
	for rows > 4*depth && across*(tile.Side/rows) < s.inFlight {
		rows /= 2
	}
	rows = cmp.Or(s.forcedRows, rows)
	if kind == tile.Colored {
		return min(rows, longestColorStrip)
	}
	return rows
}

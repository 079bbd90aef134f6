// Package gpu runs worlds in OpenGL 4.3 compute shaders, and draws them.
//
// A Device and everything made from it belong to the goroutine that opened it,
// which stays locked to its thread until Close.
package gpu

import (
	"fmt"

	"github.com/lifegl/lifegl/internal/tile"
)

// Options force the shape of the stepping shaders. A field left 0 is chosen to
// suit the device. The shape changes only the speed.
type Options struct {
	Depth int // generations in a dispatch of a plain two-state rule, 1 to 16
	Rows  int // rows for each invocation, 1 to 256
	Width int // cells across for each invocation of a plain rule, 128 or 256
}

// Validate reports a field that is out of range.
func (o Options) Validate() error {
	switch {
	case o.Depth < 0 || o.Depth > tile.MaxDepth:
		return fmt.Errorf("kernel depth %d is not between 1 and %d", o.Depth, tile.MaxDepth)
	case o.Rows < 0 || o.Rows > tile.Side:
		return fmt.Errorf("kernel rows %d is not between 1 and %d", o.Rows, tile.Side)
	case o.Width != 0 && o.Width != tile.Side/2 && o.Width != tile.Side:
		return fmt.Errorf("kernel width %d is neither 128 nor 256", o.Width)
	}
	return nil
}

package tile

import (
	"github.com/lifegl/lifegl/internal/noise"
	"github.com/lifegl/lifegl/internal/view"
	"github.com/lifegl/lifegl/rule"
)

// Limits is what a backend can do.
type Limits struct {
	Slots    int  // the most that it can hold, slot 0 included
	Jobs     int  // the most jobs, places or slots in one call
	Depth    int  // generations in a full pass
	AnyDepth bool // whether shallower passes than Depth, other than 1, are available
	Batch    int  // the most generations worth running between two plans
}

// Backend stores two copies, 0 and 1, of each tile and computes on them. It
// knows nothing of topology. Every method returns with its work finished.
//
// The first failure sticks: later calls do nothing, and Err reports it.
type Backend interface {
	Limits() Limits
	// Configure sets the rule, of the backend's kind, and the seed.
	Configure(r rule.Rule, seed uint64)
	// Prepare compiles whatever passes of this depth need.
	Prepare(depth int)
	// Grow makes room for at least that many slots. New ones, but for slot 0,
	// hold garbage. If it fails, the backend stays as it was.
	Grow(slots int) error

	// Fill replaces the cells of each place with the soup's. The zero Soup is empty.
	Fill(places []Place, side int, soup noise.Soup)
	Read(slot Slot, side int, into *Data)
	Write(slot Slot, side int, from *Data)

	Step(batch Batch)
	Measure(slots []Slot, side int, withColors bool, into []Summary)
	// Sample inks the lattice from the pages, and leaves the rest of it empty.
	Sample(lattice view.Lattice, pages []Page, side int, into *view.Blocks)

	Err() error
	Release()
}

package tile

import (
	"errors"
	"time"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/rule"
)

// ErrLost is the failure of a whole device, as after a reset.
var ErrLost = errors.New("what it held is lost")

// Limits is what a backend can do, and the sizes of work that suit it.
type Limits struct {
	Tiles    int  // the most places, moves or slots in one call
	Jobs     int  // the most jobs in one batch
	Depth    int  // generations in a full pass
	AnyDepth bool // whether shallower passes than Depth, other than 1, are available
	// InPlace says that a pass of several generations overwrites what it reads, and so must be one batch.
	InPlace bool
	Batch   int  // the most generations worth running between two updates of the changed boxes
	Ahead   int  // batches to queue behind the one that runs
	Tallies bool // whether a batch can count cells
	// Slack is how many times the needed cells are worth computing, if that spares making a new plan.
	Slack float64
}

// Backend stores each tile twice, in banks 0 and 1, and computes on them. It
// knows nothing of topology. Calls take effect in order. Between Submit and its
// Collect, only those two may be called.
//
// The first failure sticks: later calls do nothing, and Err reports it.
type Backend interface {
	// Limits needs a rule. It may change between two calls, and the plan is then out of date.
	Limits() Limits
	// Configure sets the rule, whose cells are of the backend's kind, and the seed.
	Configure(r rule.Rule, seed uint64)
	// Prepare compiles whatever passes of this depth need.
	Prepare(depth int)
	// Grow makes room for about want slots, slot 0 included, and returns how many there
	// are. New ones, but for slot 0, hold garbage. If the device refuses before there are
	// need, nothing changes, and the result is how many it would have held.
	Grow(need, want int) int

	// Fill replaces the cells of each place with the soup's. The zero Soup is empty.
	Fill(places []Place, bank int, soup noise.Soup)
	Read(slots []Slot, bank int, into *Bulk)
	Write(slots []Slot, bank int, from *Bulk)
	// Reaches reports whether Copy can take cells from another backend.
	Reaches(other Backend) bool
	Copy(from Backend, fromBank int, moves []Move, bank int)

	// Plan replaces the list of jobs, which are in the order of their slots, and sets the generations in
	// a pass. Its halo is that times the rule's Range. While the list is in use the jobs stay as they are,
	// but for the Changes that Collect reports.
	Plan(jobs []*Job, depth int)
	// SetFinder is for the method Ranged, whose halo may reach far beyond a job's nine slots. The finder may
	// be called during Submit, from any thread.
	SetFinder(find Finder)
	// SetPatches has patches copied before each pass, within the bank that it reads, until the
	// next Plan. Those into one slot lie together, and no patch reads such a slot.
	// The backend takes the list over.
	SetPatches(patches []Patch)
	Submit(batch Batch)
	// Collect waits for the oldest batch. Its outcome is valid until the next call.
	Collect() Outcome

	// Measure gives each slot a summary, and a count for each of the rule's groups of states.
	// The counts of one slot lie together.
	Measure(slots []Slot, bank int, withColors bool, summaries []Summary, counts []automaton.Count)
	// Checksum sums noise.PlaneSum and noise.ColorSum over whole tiles.
	Checksum(places []Place, bank int) uint64
	// Sample gives an ink to the blocks of the lattice that the pages cover, and leaves the rest empty.
	Sample(lattice view.Lattice, pages []Page, bank int, into *view.Blocks)

	Err() error
	Release()
}

// MostPasses is the longest batch. It bounds the dispatches, whose own cost no estimate counts.
const MostPasses = 256

// Batch is passes over the jobs First to End of the plan. The first pass reads the
// bank Front and writes the other, and each further pass swaps them. A batch of
// several passes has all the jobs; the parts of a single pass come in order.
type Batch struct {
	First, End int
	Passes     int
	Front      int
	Generation int64
	// Grain, a power of two, is how far a box of changes may be rounded outwards, so
	// that it stays the same from batch to batch.
	Grain int32
	Tally bool
}

// Outcome is what a batch found.
type Outcome struct {
	// Changes has the jobs whose box differs from the one they last had.
	Changes []Change
	// Tallies, if asked for, has the cells in each group of states: before the first pass, and
	// after each. It counts only a part of the world, which holds all the windows. Each tally ends with one
	// more count, of the last group's cells in a finite world's last column.
	Tallies [][]int64
	// DeviceTime is how long the batch took by the device's own clock, if it has one.
	DeviceTime time.Duration
}

// Change is a job's new Changed.
type Change struct {
	Job int32
	Box Box
}

package sim

import (
	"errors"
	"time"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Universe is a running world in one engine, and all that a new engine must provide. A method
// without a comment means what engine.World's does. One that fails leaves the cells as they were.
type Universe interface {
	Rule() rule.Rule
	Seed() uint64
	Colored() bool
	Generation() int64
	Usage() engine.Usage
	// HeldBytes is what it takes of the budget.
	HeldBytes() int64
	// SetBudget is for an engine that does not read engine.Options.TakenElsewhere by itself.
	SetBudget(bytes int64)
	Err() error
	Close()

	stepper
	reader
	editor
	copier
}

type stepper interface {
	Prepare(n int64) error
	StepFor(n int64, d time.Duration) (int64, error)
	// stepCounting does the work of Simulation.StepCounting.
	stepCounting(n int64, d time.Duration, when automaton.Counting) ([]Count, error)
	// Underway is about how many generations it has worked through beyond the present one, in an engine that
	// skips generations. Other engines return 0.
	Underway() int64
	// EndJumpSoon has those become the present soon, and reports false if there are next to none.
	EndJumpSoon() bool
	// isAtRest reports whether it is known that no cell will ever change again, under a random rule.
	isAtRest() bool
	// SkipsGenerations reports whether a long step passes over generations without computing them.
	// Stopping to count then makes it far slower, and cells a second says nothing of its speed.
	SkipsGenerations() bool
}

type reader interface {
	// Count counts the cells by group of states.
	Count() Count
	// StateCounts counts each state from 1 on its own, even the dying ones. It returns nil if reading fails.
	StateCounts() []figures.Tally
	MeasureFor(d time.Duration) bool
	Bounds() patterns.Rect
	Checksum() uint64
	Cells(area patterns.Rect) *patterns.Grid
	Stream() *patterns.Stream
	Sample(l view.Lattice, into *view.Blocks)
	Thinning(l view.Lattice, d time.Duration) int
	// ReadingCost is about how many bytes it takes to read an area. It need not count beyond mostBytes.
	ReadingCost(area patterns.Rect, mostBytes int) float64
	// UnpackedBytes is what the cells would take as tiles, in an engine that compresses them as the tree does.
	// That may be far past the budget, and is about the cost of visiting them all. Other engines return 0.
	UnpackedBytes() int64
}

type editor interface {
	SetRule(r rule.Rule, seed uint64) error
	Paste(cells *patterns.Grid) error
	EraseCells(cells *patterns.Grid) error
	Erase(area patterns.Rect) error
	Fill(soup patterns.Soup) error
	Shift(dx, dy int64) error
	// LoadSoup returns errCannotReload in an engine that needs a new Universe for each pattern.
	LoadSoup(p *patterns.Pattern, soup *patterns.Soup) error
}

var errCannotReload = errors.New("this engine cannot take in another pattern")

type copier interface {
	// clone copies the world, onto the device if the engine uses one.
	clone(device engine.Device, options engine.Options) (Universe, error)
	// snapshot is clone for a copy that is only kept. It also returns the bytes that keeping it takes.
	snapshot(device engine.Device) (Universe, int64, error)
	// SnapshotCost is the bytes that a snapshot must copy: 0 if it shares the world's cells.
	SnapshotCost() int64
	// CopyingCost is about the bytes of a copy that shares nothing, such as Detach makes.
	CopyingCost() int64
}

// Package engine runs a world made of tiles on a device. It decides which tiles
// exist and which parts of them need computing; package gpu and package
// engine/cpu provide the devices that compute them.
package engine

import (
	"fmt"
	"time"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/device/logic"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Device is somewhere to run worlds. Only lifegl's own packages implement it.
type Device interface {
	// Name describes the hardware.
	Name() string
	// DefaultMemory is the budget of a world whose Options give none.
	DefaultMemory() int64
	// NewBackend is the engine's way in, and not for other callers.
	NewBackend(kind tile.Kind, slots int) (tile.Backend, error)
}

// Options adjust a World. The zero value is a good default.
type Options struct {
	// MaxMemory is the budget for cell storage in bytes; 0 is the device's default.
	MaxMemory int64
	// TakenElsewhere, unless it is nil, points to the part of that budget which other worlds hold.
	// It may change between calls.
	TakenElsewhere *int64
	// NoSleep makes a finite world compute every cell in every generation, as a
	// benchmark should. The results are the same.
	NoSleep bool
}

// World is a running automaton. It is not safe for concurrent use, and a world
// on a GPU belongs to the goroutine that opened the device.
//
// If the device fails, the methods that only read return zero values, and Err
// and every method that can return an error report the failure.
type World struct {
	device  Device
	options Options
	backend tile.Backend
	limits  tile.Limits

	rule       rule.Rule
	kind       tile.Kind
	groups     automaton.Groups
	seed       uint64
	generation int64
	ruleRange  int  // the rule's Range
	alternates bool // whether odd generations have another rule than even ones

	tiles
	mostDeviceSlots int // known once the device has refused to grow, and 0 until then
	front           int // the bank that holds the current generation
	sleepPeriod     int // the generations after which sleeping tiles repeat: the last pass's depth, or 1
	plan            plan
	queue           queue
	stepRate        rate             // in cell updates
	sampleRate      rate             // in cells that Sample reads
	now             func() time.Time // tests replace the clock, which decides how passes are cut up

	// These are totals for Usage.
	computed   float64
	deviceTime time.Duration

	// These are kept from call to call, to avoid allocations.
	pages  []tile.Page
	places []tile.Place
	bulk   tile.Bulk
}

// New starts a world from a copy of the pattern.
func New(device Device, p *patterns.Pattern, options Options) (*World, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return build(device, p, options, func(w *World) error { return w.Paste(p.Cells) })
}

// checkFamily names the families that both backends can step.
func checkFamily(r rule.Rule) error {
	return r.Require("the cpu or gpu engine",
		rule.LifeLike, rule.Generations, rule.ThreeState, rule.History, rule.Table, rule.LargerThanLife)
}

// build starts a world from all of a pattern but its cells, which populate provides.
func build(device Device, p *patterns.Pattern, options Options, populate func(*World) error) (*World, error) {
	if err := checkFamily(p.Rule); err != nil {
		return nil, err
	}
	w := &World{
		device: device, options: options,
		rule: p.Rule, kind: tile.KindOf(p.Rule, p.Colored), seed: p.Seed, generation: p.Generation,
		tiles: newTiles(p.Rule.World), sleepPeriod: 1, now: time.Now,
	}
	w.bulk.Kind = w.kind
	w.groups = view.GroupsOf(p.Rule)
	if options.MaxMemory <= 0 {
		w.options.MaxMemory = device.DefaultMemory()
	}
	var err error
	w.backend, err = device.NewBackend(w.kind, w.mostSlots())
	if err != nil {
		return nil, err
	}
	w.backend.SetFinder(w.find)
	// SetRule may allocate tiles, for which it needs the backend's limits, and those depend on the rule.
	w.backend.Configure(p.Rule, p.Seed)
	w.updateLimits()
	err = w.SetRule(p.Rule, p.Seed)
	if err == nil {
		err = populate(w)
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// Close frees the world's storage. The world must not be used afterwards.
func (w *World) Close() { w.backend.Release() }

// Err reports a failure of the device.
func (w *World) Err() error { return w.backend.Err() }

// Rule returns the rule, with its world.
func (w *World) Rule() rule.Rule { return w.rule }

// Seed returns the seed of the three-state rule.
func (w *World) Seed() uint64 { return w.seed }

// Colored reports whether colour inheritance is on.
func (w *World) Colored() bool { return w.kind.Colored }

// Generation returns the number of the current generation.
func (w *World) Generation() int64 { return w.generation }

// SetRule changes the rule and seed between generations. For another shape of
// world, or other states, or to switch colour, use Pattern and Load.
func (w *World) SetRule(r rule.Rule, seed uint64) error {
	if err := checkFamily(r); err != nil {
		return err
	}
	if r.World != w.rule.World || r.States() != w.rule.States() || view.GroupsOf(r) != w.groups {
		return fmt.Errorf("changing %s to %s needs a new world", w.rule, r)
	}
	if err := r.Validate(w.Colored()); err != nil {
		return err
	}
	w.dropPlan()
	if w.needsEveryTile(r) {
		if _, err := w.allocateUnder(patterns.Extent(r.World)); err != nil {
			return err
		}
	}
	w.rule, w.seed = r, seed
	w.ruleRange = r.Range()
	w.alternates = logic.Of(r).Alternates
	w.seams.setRule(r)
	w.backend.Configure(r, seed)
	w.updateLimits()
	w.wakeAll()
	return w.Err()
}

// Usage is what a world has cost.
type Usage struct {
	Bytes int64 // in allocated tiles
	// Computed counts the cell updates so far. Empty and sleeping regions cost none.
	Computed float64
	// AwakeTiles is how many tiles of 256 by 256 cells hold changes, and AwakeCells the
	// area around those changes. They say what the next generations will cost.
	AwakeTiles, AwakeCells int64
	// DeviceTime is the stepping so far by a graphics card's own clock, and else 0.
	DeviceTime time.Duration
}

// Usage returns the world's storage and the work done so far.
func (w *World) Usage() Usage {
	return Usage{
		Bytes: int64(w.slotsInUse()) * w.kind.Bytes(), Computed: w.computed,
		AwakeTiles: w.awakeTiles, AwakeCells: w.awakeCells, DeviceTime: w.deviceTime,
	}
}

// needsEveryTile reports whether even empty tiles must exist and be computed.
func (w *World) needsEveryTile(r rule.Rule) bool {
	return r.FillsEmptySpace() || (w.options.NoSleep && r.World.Finite())
}

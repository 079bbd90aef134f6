package verify

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/app/celldiff"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/device/glhook"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
)

// wrongCell is the error of a result that differs from the reference in a cell.
type wrongCell struct {
	generation int64
	cell       *celldiff.Difference
}

func (w wrongCell) Error() string { return fmt.Sprintf("at generation %d, %s", w.generation, w.cell) }

func compareCells(got *patterns.Grid, want *patterns.Pattern) error {
	if cell := celldiff.First(got, want.Cells); cell != nil {
		return wrongCell{generation: want.Generation, cell: cell}
	}
	return nil
}

// check runs the trial on an engine, and returns what is wrong with the result.
func (t *trial) check(ctx context.Context, e *sim.Engine, budget int64) error {
	switch {
	case t.members > 0:
		return t.checkEnsemble(ctx, e)
	case t.use == loading:
		return t.checkLoaded(ctx, e)
	}
	m := t.world(0)
	w, err := e.NewWorld(m.Pattern, m.Soup, engine.Options{MaxMemory: budget})
	if err != nil {
		return err
	}
	defer w.Close()
	switch t.use {
	case counting:
		err = stepAndCount(w, t.counted)
	case shifting:
		err = w.Shift(shiftX, shiftY)
	}
	if err == nil && t.use != counting {
		err = w.Step(ctx, t.generations)
	}
	if err != nil {
		return err
	}
	if err := compareWorld(w, t.ends[0]); err != nil || t.use != drawing {
		return err
	}
	return comparePictures(w, t.ends[0])
}

func compareWorld(w *sim.Simulation, want *patterns.Pattern) error {
	got, err := w.Pattern()
	if err != nil {
		return err
	}
	if err := compareCells(got.Cells, want); err != nil {
		return err
	}
	population, bounds := want.WithoutHistory().Cells.Population(), want.Cells.Bounds()
	if w.Population() != population || w.Bounds() != bounds {
		return fmt.Errorf("the device counts %d cells in %v, and should count %d in %v",
			w.Population(), w.Bounds(), population, bounds)
	}
	if sum := want.Cells.Checksum(); w.Checksum() != sum {
		return fmt.Errorf("the device's checksum is %016x, and should be %016x", w.Checksum(), sum)
	}
	return nil
}

// stepAndCount steps to the last of the generations, and compares the counts of each on the way.
func stepAndCount(w *sim.Simulation, wants []*patterns.Pattern) error {
	var counts []sim.Count
	for last := wants[len(wants)-1].Generation; w.Generation() < last; {
		more, err := w.StepCounting(last-w.Generation(), sim.Slice, automaton.Counting{Every: 1})
		if err != nil {
			return err
		}
		counts = append(counts, more...)
	}
	if len(counts) != len(wants) {
		return fmt.Errorf("the device counted %d generations of %d", len(counts), len(wants))
	}
	for i, want := range wants {
		if got, should := counts[i].States, countStates(want); !slices.Equal(got, should) {
			return fmt.Errorf("at generation %d, the device counts %v cells in state 1 and above, and should count %v",
				want.Generation, got, should)
		}
	}
	return nil
}

// countStates counts a cell at a time what sim.Count.States should hold.
func countStates(p *patterns.Pattern) []figures.Tally {
	groups := view.GroupsOf(p.Rule)
	counts := make([]figures.Tally, groups.Len)
	for _, cell := range p.Cells.All() {
		counts[groups.IndexOf(cell.State)].Lo++
	}
	return counts
}

// zooms reach every variant of the shaders that draw.
var zooms = []float64{9, 1, 0.25, 1.0 / 32}

// comparePictures compares the engine's pictures with those that Go draws of the reference's cells.
func comparePictures(w *sim.Simulation, want *patterns.Pattern) error {
	onCPU, err := sim.CPUVariants()[0].NewWorld(want, nil, engine.Options{})
	if err != nil {
		return err
	}
	defer onCPU.Close()
	for i, zoom := range zooms {
		// The closest picture of one case is drawn with hexagons, so that those are checked too.
		camera := view.Camera{Size: image.Pt(160, 120), Zoom: zoom, Hexagonal: i == 0 && want.Rule.HasDyingStates()}
		got, gotErr := w.Picture(camera, view.DefaultStyle)
		should, shouldErr := onCPU.Picture(camera, view.DefaultStyle)
		if err := cmp.Or(gotErr, shouldErr); err != nil {
			return err
		}
		for at := range should.Pix {
			if got.Pix[at] != should.Pix[at] {
				x, y := at%should.Stride/4, at/should.Stride
				return fmt.Errorf("at the zoom %g, pixel %d,%d is %v and should be %v",
					zoom, x, y, got.RGBAAt(x, y), should.RGBAAt(x, y))
			}
		}
	}
	return nil
}

// softwareShrinking is how many times narrower a loading world is on a software renderer.
const softwareShrinking = 8

// checkLoaded is check for a world that fills the device. The CPU engine gives the right answer.
func (t *trial) checkLoaded(ctx context.Context, e *sim.Engine) error {
	m := t.world(0)
	if glhook.IsSoftware(e.Device()) {
		world := &m.Pattern.Rule.World
		world.Width, world.Height = world.Width/softwareShrinking, world.Height/softwareShrinking
		m.Soup.Area = patterns.Extent(*world)
	}
	var worlds []*sim.Simulation
	for _, on := range []*sim.Engine{e, sim.CPUVariants()[0]} {
		w, err := on.NewWorld(m.Pattern, m.Soup, engine.Options{NoSleep: true})
		if err != nil {
			return err
		}
		defer w.Close()
		if err := w.Step(ctx, t.generations); err != nil {
			return err
		}
		worlds = append(worlds, w)
	}
	want, err := worlds[1].Pattern()
	if err != nil {
		return err
	}
	return compareWorld(worlds[0], want)
}

package verify

import (
	"cmp"
	"slices"

	"github.com/lifegl/lifegl/cpuref"
	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

const seed = 0x1234_5678_9abc_def0

// trial is a case with its start and the reference's results. It is made once, for all engines.
type trial struct {
	testCase
	start *patterns.Pattern
	soup  patterns.Soup // to lay over the start

	ends    []*patterns.Pattern // the last generation of each world
	counted []*patterns.Pattern // every generation after the start, if the case counts them
}

func newTrial(c testCase) (*trial, error) {
	r, err := rule.Parse(c.rule)
	if err != nil {
		return nil, err
	}
	area := patterns.Centered(cmp.Or(r.World.Width, 90), cmp.Or(r.World.Height, 70))
	t := &trial{
		testCase: c,
		start:    &patterns.Pattern{Rule: r, Colored: c.colored, Seed: seed, Cells: new(patterns.Grid)},
		soup:     patterns.Soup{Area: area, Density: 0.4, RedShare: 0.3},
	}
	if c.pattern != "" {
		// patterns.Load would prefer a file of that name in the present folder.
		i := slices.IndexFunc(patterns.Library(), func(e patterns.Entry) bool { return e.Name == c.pattern })
		file, err := patterns.Library()[i].Load(patterns.ReadOptions{})
		if err != nil {
			return nil, err
		}
		t.start.Cells = file.Cells
		t.soup = patterns.Soup{Area: patterns.Rect{X: -1, Y: -1, Width: 1, Height: 1}}
	}
	if c.marked {
		t.markLeftHalf()
	}
	if c.palette {
		t.soup.Palette = &patterns.Palette{0xff2010, 0x00c080, 0x3050ff}
	}
	if c.far {
		t.soup.Area.X, t.soup.Area.Y = t.soup.Area.X+1<<32, t.soup.Area.Y-1<<59
		t.start.Generation = 1<<32 - 5
	}
	for i := 0; i < max(c.members, 1) && c.use != loading && err == nil; i++ {
		err = t.runReference(t.world(i))
	}
	return t, err
}

// markLeftHalf puts every state of History there, with few walls, and leaves the right half to the soup.
func (t *trial) markLeftHalf() {
	area := &t.soup.Area
	half := area.Width / 2
	states := []uint8{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6}
	for i := range half * area.Height {
		state := states[noise.Mix(uint32(i))%uint32(len(states))]
		t.start.Cells.Set(area.X+i%half, area.Y+i/half, patterns.Cell{State: state})
	}
	area.X, area.Width = area.X+half, area.Width-half
}

// world returns a new copy of one of the case's worlds, from 0. In an ensemble, each has its own seed and
// length of run, and its own chances if the rule has any.
func (t *trial) world(i int) engine.Member {
	p, soup := *t.start, t.soup
	p.Cells = p.Cells.Translated(0, 0)
	p.Seed += uint64(i)
	p.Rule.Contact[0][1] /= float64(i + 1)
	soup.Seed = p.Seed
	return engine.Member{Pattern: &p, Soup: &soup, Generations: t.generations - int64(i%3), UntilEmpty: i%2 == 1}
}

// runReference adds what the reference makes of one world to the trial.
func (t *trial) runReference(m engine.Member) error {
	p := m.Pattern
	err := cpuref.Fill(p, *m.Soup)
	if err == nil && t.use == shifting {
		p.Cells, err = p.Cells.MovedIn(p.Rule.World, shiftX, shiftY)
	}
	stride := m.Generations
	if t.use == counting || m.UntilEmpty {
		stride = 1
	}
	for left := m.Generations; left > 0 && err == nil && (!m.UntilEmpty || p.Cells.Population() > 0); left -= stride {
		p, err = cpuref.Step(p, stride)
		if t.use == counting {
			t.counted = append(t.counted, p)
		}
	}
	t.ends = append(t.ends, p)
	return err
}

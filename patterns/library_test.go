package patterns_test

import (
	"cmp"
	"context"
	"regexp"
	"strconv"
	"testing"

	"github.com/lifegl/lifegl/cpuref"
	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/engine/cpu"
	"github.com/lifegl/lifegl/internal/app/celldiff"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

// stated returns the numbers that a description gives in a phrase, with 1 for any left out.
func stated(entry patterns.Entry, phrase string) (numbers []int64) {
	match := regexp.MustCompile(phrase).FindStringSubmatch(entry.Description)
	for i := 1; i < len(match); i++ {
		n, _ := strconv.ParseInt(cmp.Or(match[i], "1"), 10, 64)
		numbers = append(numbers, n)
	}
	return numbers
}

func within(g *patterns.Grid, area patterns.Rect) *patterns.Grid {
	part := new(patterns.Grid)
	for at, cell := range g.All() {
		if area.Contains(at.X, at.Y) {
			part.Set(at.X-area.X, at.Y-area.Y, cell)
		}
	}
	return part
}

// recurrence finds when the cells in an area first return, and how far they have moved.
func recurrence(t *testing.T, p *patterns.Pattern, area patterns.Rect, longest int64) (period, distance int64) {
	shape := within(p.Cells, area)
	for period = 1; period <= longest; period++ {
		p = kit.After(t, p, 1)
		var anchor patterns.Point
		for anchor = range shape.All() {
			break
		}
		for at := range p.Cells.All() {
			moved := area
			moved.X, moved.Y = at.X-anchor.X, at.Y-anchor.Y
			distance = max(moved.X-area.X, area.X-moved.X, moved.Y-area.Y, area.Y-moved.Y)
			if distance <= period && celldiff.First(within(p.Cells, moved), shape) == nil {
				return period, distance
			}
		}
	}
	return 0, 0
}

func TestLibraryDoesWhatItSays(t *testing.T) {
	for _, entry := range patterns.Library() {
		t.Run(entry.Name, func(t *testing.T) {
			p := kit.Load(t, entry.Name)
			kit.Must(t, p.Validate())
			period := stated(entry, `period (\d+)`)
			speed := stated(entry, `speed \(?(\d*)(?:,\d+\))?c/?(\d*)`)
			switch {
			case entry.Category == "still lifes":
				kit.SameCells(t, kit.After(t, p, 1).Cells, p.Cells)
			case entry.Category == "methuselahs":
				checkLifespan(t, p, stated(entry, `generation (\d+)(?:, as (\d+) cells)?`))
			case entry.Name == "replicator":
				later := kit.After(t, p, stated(entry, `after (\d+) generations`)[0]).Cells
				want := p.Cells.Translated(-2, -2)
				for at, cell := range p.Cells.All() {
					want.Set(at.X+2, at.Y+2, cell)
				}
				kit.SameCells(t, later, want)
			case entry.Category == "twisted worlds":
				back := stated(entry, `after (\d+) generations`)[0]
				kit.SameCells(t, kit.After(t, p, back).Cells, p.Cells)
				halfway := kit.After(t, p, back/2).Cells
				kit.Equal(t, "back in half the time", celldiff.First(halfway, p.Cells) == nil, false)
			case entry.Name == "langtons-ant":
				checkRoad(t, p)
			case entry.Category == "Larger than Life":
				checkLively(t, p)
			case period != nil:
				checkPeriod(t, entry.Category, p, period[0], speed)
			default:
				kit.Equal(t, "alive after 20 generations", kit.After(t, p, 20).Cells.Population() > 20, true)
			}
		})
	}
}

// checkRoad goes by the ant's known road, which advances two cells each way in 104 steps.
func checkRoad(t *testing.T, p *patterns.Pattern) {
	p = stepped(t, p, 12_000)
	before, after := p.Cells.Bounds(), stepped(t, p, 104).Cells.Bounds()
	kit.Equal(t, "growth", [2]int64{after.Width - before.Width, after.Height - before.Height}, [2]int64{2, 2})
}

func checkLively(t *testing.T, p *patterns.Pattern) {
	p = stepped(t, p, 50)
	population := p.Cells.Population()
	kit.Equal(t, "neither bare nor full", population > 2000 && population < 200_000, true)
	kit.Equal(t, "it still changes", celldiff.First(stepped(t, p, 1).Cells, p.Cells) != nil, true)
}

func checkPeriod(t *testing.T, category string, p *patterns.Pattern, period int64, speed []int64) {
	var distance int64
	if speed != nil {
		distance = period * speed[0] / speed[1]
	}
	grows := category == "guns" || category == "puffers"
	if !grows {
		gotPeriod, gotDistance := recurrence(t, p, p.Cells.Bounds(), period)
		kit.Equal(t, "period and distance", [2]int64{gotPeriod, gotDistance}, [2]int64{period, distance})
		kit.Equal(t, "population", kit.After(t, p, period).Cells.Population(), p.Cells.Population())
		return
	}
	// Once it has settled, a gun or a puffer adds the same cells in each period.
	area := p.Cells.Bounds()
	p = kit.After(t, p, max(4*period, 800/period*period))
	later := kit.After(t, p, period)
	growth := later.Cells.Population() - p.Cells.Population()
	kit.Equal(t, "it grows", growth > 0, true)
	kit.Equal(t, "growth", kit.After(t, later, period).Cells.Population()-later.Cells.Population(), growth)
	if category == "puffers" {
		area = head(p.Cells.Bounds(), later.Cells.Bounds(), distance)
	}
	gotPeriod, gotDistance := recurrence(t, p, area, period)
	kit.Equal(t, "period and distance", [2]int64{gotPeriod, gotDistance}, [2]int64{period, distance})
}

// head is the leading part of a puffer that heads up or left, with its fresh debris.
func head(before, after patterns.Rect, distance int64) patterns.Rect {
	const length = 90
	if before.X-after.X == distance {
		before.Width = length
	}
	if before.Y-after.Y == distance {
		before.Height = length
	}
	return before
}

// checkLifespan takes a pattern as settled once its population repeats every other generation.
func checkLifespan(t *testing.T, p *patterns.Pattern, claim []int64) {
	w, err := engine.New(cpu.New(), p, engine.Options{})
	kit.Must(t, err)
	defer w.Close()
	lifespan := claim[0]
	kit.Must(t, w.Step(context.Background(), lifespan-1))
	var populations []int64
	for range 200 {
		populations = append(populations, w.Population())
		kit.Must(t, w.Step(context.Background(), 1))
	}
	if claim[1] == 1 {
		claim[1] = 0 // it vanishes
	}
	kit.Equal(t, "population", populations[1], claim[1])
	kit.Equal(t, "settled a generation sooner", populations[0] == populations[2], false)
	for i := 3; i < len(populations); i++ {
		kit.Equal(t, "a later population", populations[i], populations[i-2])
	}
}

func TestNames(t *testing.T) {
	kit.Equal(t, "another spelling", kit.Load(t, "Gosper_Glider gun").Name, "gosper-gun")
	kit.Equal(t, "an apgcode", kit.Load(t, "xq4_153").Cells.Population(), 5)
	for typed, want := range map[string]string{
		"glidr": `"glider"`, "pentomino": `"r-pentomino"`, "acorn.rle": `"acorn"`, "zzzzzzzz": "no built-in pattern",
	} {
		_, err := patterns.Load(typed, patterns.ReadOptions{})
		kit.Refuses(t, err, typed, want)
	}
}

func TestARandomFieldIsItsSoupUnderAnyRule(t *testing.T) {
	for _, text := range []string{":T70,40", "WireWorld:T70,40", "LifeHistory:T70,40"} {
		file, err := patterns.Load("bosco", patterns.ReadOptions{Rule: text})
		kit.Must(t, err)
		want := patterns.New(file.Rule)
		kit.Must(t, cpuref.Fill(want, *file.Field))
		kit.SameCells(t, file.Cells, want.Cells)
	}
}

func TestARandomFieldFillsItsWorld(t *testing.T) {
	for _, c := range []struct {
		name, rule string
		want       patterns.Rect
	}{
		{"forest", ":T1001,70", patterns.Centered(1001, 70)},
		{"color-soup", ":P40,500", patterns.Centered(40, 500)},
		{"color-soup", ":T0,50", patterns.Centered(384, 50)},
	} {
		file, err := patterns.Load(c.name, patterns.ReadOptions{Rule: c.rule})
		kit.Must(t, err)
		kit.Equal(t, c.name+c.rule, file.Cells.Bounds(), c.want)
	}
	_, err := patterns.Load("forest", patterns.ReadOptions{Rule: ":T100000000"})
	kit.Refuses(t, err, "memory budget")
}

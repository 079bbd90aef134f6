package bench

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/device/hashlife"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// workload is a start and a number of generations.
type workload struct {
	name        string
	pattern     *patterns.Pattern
	soup        *patterns.Soup // nil for a PATTERN
	generations int64
	// cells is the area that rates count: the soup's, or the pattern's box.
	cells float64
	// mayLengthen is whether a card may run more generations, to be timed well.
	mayLengthen bool
	// onTree is for the work of the hash engine, which has only Golly's HashLife beside it.
	onTree bool
}

func (w *workload) method() tile.Method { return tile.MethodOf(w.pattern.Rule, w.pattern.Colored) }

// byCircuit reports whether a pattern is stepped by its rule's circuit alone. Any other method is many
// times slower, and so gets less work.
func byCircuit(p *patterns.Pattern) bool { return tile.MethodOf(p.Rule, p.Colored) == tile.Logical }

// examples are the rules that stand for a kind of rule. By default they are timed at only one size.
var examples = map[string]string{
	"color": "Life", "colour": "Life", "three-state": "forest", "tri": "forest",
	"isotropic": "B3/S2-i34q", "hexagonal": "B2/S34H", "von-neumann": "B13/S012V", "b0": "B026/S1",
	"generations": "345/2/4",
}

// emptyPattern takes a rule, or the name of one of the examples.
func emptyPattern(name string) (*patterns.Pattern, error) {
	if strings.Contains(name, ":") {
		return nil, fmt.Errorf("--rule %s has a world suffix: use --world and --size", name)
	}
	r, err := rule.Tables{}.Override(rule.Life(), cmp.Or(examples[strings.ToLower(name)], name), false)
	p := patterns.New(r)
	p.Colored = strings.EqualFold(name, "color") || strings.EqualFold(name, "colour")
	return p, err
}

func (r *runner) workloads() (works []*workload, err error) {
	for _, source := range r.Patterns {
		work, err := r.patternWork(source, 10_000)
		if err != nil {
			return nil, err
		}
		works = append(works, work)
	}
	for _, name := range r.soupRules() {
		p, err := emptyPattern(name)
		if err != nil {
			return nil, err
		}
		for _, side := range r.soupSides(name, p) {
			// The yardstick is on the plane, so its size is timed there too.
			isYardstick := side == YardstickSide && byCircuit(p) && !p.Rule.FillsEmptySpace()
			if isYardstick && r.World == "" && !r.Sweep {
				works = append(works, r.soupWork(name, *p, side, "plane"))
			}
			works = append(works, r.soupWork(name, *p, side, cmp.Or(r.World, "torus")))
		}
	}
	return r.withTreeWork(works)
}

// withTreeWork adds a copy for the hash engine of each workload that suits it. It takes soups only if it
// was asked for, and is given a pattern of its own if nothing else was.
func (r *runner) withTreeWork(works []*workload) ([]*workload, error) {
	asked := slices.Contains(r.Engines, sim.Hash)
	if !asked && (len(r.Engines) > 0 || r.Sweep) {
		return works, nil
	}
	candidates := works
	if len(r.Rules)+len(r.Patterns)+len(r.Sides) == 0 && r.World == "" {
		own, err := r.patternWork(treePattern, treeGenerations)
		if err != nil {
			return nil, err
		}
		candidates = []*workload{own}
	}
	for _, work := range candidates {
		if (asked || work.soup == nil) && hashlife.Check(work.pattern.Rule, work.pattern.Colored) == nil {
			copied := *work
			copied.name, copied.onTree = work.name+" as a tree", true
			works = append(works, &copied)
		}
	}
	return works, nil
}

// The hash engine's own work has both chaos and repetition, and is short enough for the cpu engine to check.
const treePattern, treeGenerations = "rabbits", 1 << 18

func (r *runner) patternWork(source string, generations int64) (*workload, error) {
	file, err := patterns.Load(source, patterns.ReadOptions{MaxMemory: r.MaxMemory})
	if err != nil {
		return nil, err
	}
	box := file.Cells.Bounds()
	return &workload{
		name:        filepath.Base(source),
		pattern:     file.Pattern,
		generations: cmp.Or(r.Generations, generations),
		cells:       float64(box.Width) * float64(box.Height),
	}, nil
}

func (r *runner) soupRules() []string {
	switch {
	case len(r.Rules)+len(r.Patterns) > 0:
		return r.Rules
	case r.Sweep:
		return []string{"life"}
	}
	return []string{"life", "color", "three-state", "isotropic", "hexagonal", "generations"}
}

func (r *runner) soupSides(name string, p *patterns.Pattern) []int64 {
	switch {
	case len(r.Sides) > 0:
		return r.Sides
	case !byCircuit(p) || examples[name] != "":
		return r.withCardSide(p, 2048)
	case r.Sweep && r.cardMemory > 0 && r.World != "plane":
		return []int64{16384}
	case r.Sweep || r.World == "plane":
		return []int64{YardstickSide}
	}
	return r.withCardSide(p, 1024, YardstickSide, 16384)
}

// soupWork gives every size about the same number of cell updates, unless the options name the generations.
func (r *runner) soupWork(name string, p patterns.Pattern, side int64, world string) *workload {
	p.Rule.World = squareWorld(world, side)
	cells := float64(side) * float64(side)
	generations := max(int64(2048*2048*256/cells), 4)
	if byCircuit(&p) {
		generations = max(int64(YardstickSide*YardstickSide*YardstickGenerations/cells), 16)
	}
	return &workload{
		name:        fmt.Sprintf("%s %dx%d %s", name, side, side, world),
		pattern:     &p,
		soup:        &patterns.Soup{Area: patterns.Centered(side, side), Density: 0.5, RedShare: 0.5, Seed: 1},
		generations: cmp.Or(r.Generations, min(generations, 4096)),
		cells:       cells,
		mayLengthen: r.cardMemory > 0 && r.Generations == 0 && world != "plane",
	}
}

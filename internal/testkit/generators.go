package testkit

import (
	"pgregory.net/rapid"

	"github.com/lifegl/lifegl/cpuref"
	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// AwkwardSides lie at the edges of a word, a texel, a tile and the halo.
var AwkwardSides = []int64{
	1, 2, 3, 7, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256, 257, 300, 383, 384, 385, 511, 512, 513,
}

// DrawWorld returns any world. A torus or a box may have one unbounded axis.
func DrawWorld(t *rapid.T, finite bool) rule.World {
	if rapid.IntRange(0, 2).Draw(t, "seams") == 2 {
		return DrawJoinedWorld(t, AwkwardSides)
	}
	shapes, sides := []rule.Shape{rule.Torus, rule.Box}, AwkwardSides
	if !finite {
		shapes, sides = append(shapes, rule.Plane), append([]int64{0}, sides...)
	}
	w := rule.World{Shape: rapid.SampledFrom(shapes).Draw(t, "shape")}
	if w.Shape == rule.Plane {
		return w
	}
	w.Width, w.Height = rapid.SampledFrom(sides).Draw(t, "width"), rapid.SampledFrom(AwkwardSides).Draw(t, "height")
	if rapid.Bool().Draw(t, "transposed") {
		w.Width, w.Height = w.Height, w.Width
	}
	return w
}

// DrawTwoState returns any B/S rule.
func DrawTwoState(t *rapid.T) rule.Rule {
	return rule.Rule{Birth: rapid.Uint16Max(511).Draw(t, "birth"), Survival: rapid.Uint16Max(511).Draw(t, "survival")}
}

// DrawThreeState returns a rule whose chances include never and always, in any neighbourhood and any wind.
func DrawThreeState(t *rapid.T) rule.Rule {
	r := Rule(t, rapid.SampledFrom([]string{"Tri", "Tri/V", "Tri/H"}).Draw(t, "neighbourhood"))
	if rapid.Bool().Draw(t, "windy") {
		wind := rapid.SampledFrom([]float64{1, 0, -0.3, 2.5, -4})
		r.WindX, r.WindY = wind.Draw(t, "wx"), wind.Draw(t, "wy")
	}
	chance := rapid.SampledFrom([]float64{0, 0, 0, 1e-4, 0.03, 0.2, 1.0 / 3, 0.9, 1})
	for a := range 3 {
		for b := range 3 {
			if a != b {
				r.Own[a][b], r.Contact[a][b] = chance.Draw(t, "own"), chance.Draw(t, "contact")
			}
		}
	}
	return r
}

// DrawPattern puts a rule in a world that suits it, and scatters soups there.
func DrawPattern(t *rapid.T, r rule.Rule, colored bool) *patterns.Pattern {
	if colored {
		r.Birth &^= 1
	}
	r.World = DrawWorld(t, r.FillsEmptySpace())
	p := patterns.New(r)
	p.Colored, p.Seed = colored, rapid.Uint64().Draw(t, "seed")
	p.Generation = rapid.SampledFrom([]int64{0, 7, 1<<32 - 3, 1 << 50}).Draw(t, "generation")
	for range rapid.IntRange(1, 3).Draw(t, "soups") {
		Must(t, cpuref.Fill(p, DrawSoup(t, r.World)))
	}
	if r.Family() == rule.History {
		Mark(p)
	}
	return p
}

// Mark gives a few of a History pattern's cells each of its other states.
func Mark(p *patterns.Pattern) {
	for at := range p.Cells.Translated(0, 0).All() {
		if state := noise.Absorb(noise.Absorb(1, at.X), at.Y) % 24; state >= 2 && state <= 6 {
			p.Cells.Set(at.X, at.Y, patterns.Cell{State: uint8(state)})
		}
	}
}

// DrawSoup returns a small soup, often at a seam, an edge or far from the origin.
func DrawSoup(t *rapid.T, w rule.World) patterns.Soup {
	span := func(side int64) (first, length int64) {
		length = rapid.Int64Range(1, 48).Draw(t, "length")
		if side == 0 {
			places := []int64{0, 0, 128, -256, 1 << 32, -1 << 32, 1e12, 1024 - rule.MaxCoordinate}
			near := rapid.SampledFrom(places).Draw(t, "near")
			return near - rapid.Int64Range(-8, length+8).Draw(t, "offset"), length
		}
		length = min(length, side)
		offset := rapid.SampledFrom([]int64{0, side, side / 2, 128, 256}).Draw(t, "near") -
			rapid.Int64Range(0, length+8).Draw(t, "offset")
		return min(max(offset, 0), side-length) - side/2, length
	}
	soup := patterns.Soup{Seed: rapid.Uint64().Draw(t, "soup seed"), RedShare: 0.4}
	soup.Area.X, soup.Area.Width = span(w.Width)
	soup.Area.Y, soup.Area.Height = span(w.Height)
	soup.Density = rapid.SampledFrom([]float64{0.4, 0.5, 0.15, 1}).Draw(t, "density")
	if colors := rapid.SliceOfN(rapid.Uint32Range(0, 0xffffff), 0, 4).Draw(t, "palette"); len(colors) > 0 {
		soup.Palette = new(patterns.Palette)
		for _, color := range colors {
			*soup.Palette = append(*soup.Palette, patterns.Color(color))
		}
	}
	return soup
}

// DrawIgnition returns some places of a finite world to ignite, or nil.
func DrawIgnition(t *rapid.T, w rule.World) *patterns.Ignition {
	if rapid.Bool().Draw(t, "unlit") {
		return nil
	}
	ignition := &patterns.Ignition{Left: rapid.Bool().Draw(t, "left")}
	extent := patterns.Extent(w)
	for range rapid.IntRange(0, 3).Draw(t, "ignited") {
		x, y := rapid.Int64Range(0, w.Width-1).Draw(t, "x"), rapid.Int64Range(0, w.Height-1).Draw(t, "y")
		ignition.Cells = append(ignition.Cells, patterns.Point{X: extent.X + x, Y: extent.Y + y})
	}
	return ignition
}

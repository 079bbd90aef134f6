package plot

import (
	"fmt"
	"image"
	"math"

	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/base/paint"
	"github.com/lifegl/lifegl/rule"
)

// Look is a chart's colours, and the font from which it takes its measures.
type Look struct {
	Ink, Grid paint.Color
	Plain     paint.Color // of the population's curve
	Font      *paint.Font
}

// Chart draws a series that has at least one sample, dark on white for print.
func (s *Series) Chart(title string) *image.RGBA {
	p := newPage(title)
	look := Look{Ink: ink, Grid: faint, Plain: green, Font: p.font}
	s.Draw(p.Canvas, image.Rect(24, 50, 976, 586), look, image.Point{})
	return p.Image
}

// chart is a series laid out in an area. Unlike a page it has no fixed size, since the viewer shows it too.
type chart struct {
	*Series
	Look
	canvas      *paint.Canvas
	field       image.Rectangle // within the axes
	first, last int64           // generations
	unit        float64         // of the counts' axis
}

// Draw draws a series that has at least one sample, with labelled axes. A legend gives the
// counts under the pointer if that is within the axes, and else the latest.
func (s *Series) Draw(canvas *paint.Canvas, area image.Rectangle, look Look, pointer image.Point) {
	shown := s.Samples[len(s.Samples)-1]
	c := chart{Series: s, Look: look, canvas: canvas, first: s.Samples[0].Generation, last: shown.Generation}
	curves := s.shownCurves(look)
	_, highest := s.Range(curves)
	top, step := c.layOut(area, highest)
	if canvas == nil || c.field.Empty() {
		return
	}
	c.drawCounts(top, step)
	c.drawGenerations()
	s.Curves(canvas, c.field, 0, float64(top)*c.unit, float64(c.Font.Height)/10, curves)
	if pointer.In(c.field) {
		shown = c.sampleAt(pointer.X)
		c.drawVertical(shown.Generation, c.Ink.Alpha(140))
	}
	area.Max.Y = area.Min.Y + c.Font.Height
	c.drawLegend(area, curves, shown)
}

// shownCurves has a curve for each state if there are several, and one for the population or the empty cells.
func (s *Series) shownCurves(look Look) []Curve {
	if _, countable := s.area(); s.ShowEmpty && countable {
		empty := Curve{Name: s.stateName(0), Color: emptyColor, Count: s.emptyCells}
		return append(s.shownParts(look.Plain, look.Ink), empty)
	}
	population := Curve{Name: "population", Color: s.shownParts(look.Plain, look.Ink)[0].Color, Count: populationOf}
	if !s.hasParts() {
		return []Curve{population}
	}
	population.Color = look.Plain
	if _, chosen := s.Colors.Chosen(1); chosen { // it may well be the plain green
		population.Color = look.Ink
	}
	return append([]Curve{population}, s.shownParts(look.Ink, look.Ink)...)
}

// emptyColor is a grey that shows on dark and on light.
var emptyColor = paint.RGB(0x8a8f98)

// layOut sets the unit and the field. It returns the top of the counts' axis and the step between its
// labels, both in that unit.
func (c *chart) layOut(area image.Rectangle, highest float64) (top, step int64) {
	// Counts that are too long for a label are given in units of a power of 1000.
	c.unit = 1
	for highest >= 1e15 && highest/c.unit >= 1000 {
		c.unit *= 1000
	}
	line := c.Font.Height
	c.field.Min.Y, c.field.Max.Y = area.Min.Y+2*line, area.Max.Y-5*line/2
	step = tickStep(int64(highest/c.unit), min(c.field.Dy()/(2*line), 8))
	top = (int64(highest/c.unit)/step + 1) * step
	c.field.Min.X = area.Min.X + c.Font.Width(c.countLabel(top)) + line/2
	c.field.Max.X = area.Max.X - c.Font.Width(figures.Grouped(c.last))/2
	return top, step
}

func (c *chart) sampleAt(x int) sim.Count {
	along := float64(x-c.field.Min.X) / float64(c.field.Dx())
	offset := min(int64(along*float64(c.last-c.first)+0.5), c.last-c.first)
	return c.Samples[c.indexFrom(c.first+offset)]
}

func (c *chart) countLabel(count int64) string {
	if c.unit == 1 || count == 0 {
		return figures.Grouped(count)
	}
	return fmt.Sprintf("%de%.0f", count, math.Log10(c.unit))
}

func (c *chart) write(box image.Rectangle, align paint.Align, text string) {
	c.canvas.Text(box, c.Font, align, c.Ink, text)
}

func (c *chart) drawCounts(top, step int64) {
	line := c.Font.Height
	for count := int64(0); count <= top; count += step {
		y := c.field.Max.Y - int(float64(count)/float64(top)*float64(c.field.Dy()))
		c.canvas.Fill(image.Rect(c.field.Min.X, y, c.field.Max.X, y+1), c.Grid)
		c.write(image.Rect(0, y-line, c.field.Min.X-line/2, y+line), paint.Right, c.countLabel(count))
	}
}

// drawVertical draws a line at a generation, and returns where.
func (c *chart) drawVertical(generation int64, fill paint.Color) (x int) {
	x = c.field.Min.X + int(float64(generation-c.first)/float64(max(c.last-c.first, 1))*float64(c.field.Dx()))
	c.canvas.Fill(image.Rect(x, c.field.Min.Y, x+1, c.field.Max.Y), fill)
	return x
}

func (c *chart) drawGenerations() {
	line := c.Font.Height
	room := c.Font.Width(figures.Grouped(c.last)) + 3*line/2 // for one label
	below := image.Rect(c.field.Min.X, c.field.Max.Y+line/4, c.field.Max.X, c.field.Max.Y+line/4+line)
	step := tickStep(c.last-c.first, min(c.field.Dx()/room, 10))
	// An offset that overflows becomes negative.
	for offset := (step - c.first%step) % step; offset >= 0 && offset <= c.last-c.first; offset += step {
		x := c.drawVertical(c.first+offset, c.Grid)
		c.write(image.Rect(x-room, below.Min.Y, x+room, below.Max.Y), paint.Middle, figures.Grouped(c.first+offset))
	}
	c.write(below.Add(image.Pt(0, 5*line/4)), paint.Middle, "Generation")
	c.drawVertical(c.first, c.Ink)
	c.canvas.Fill(image.Rect(c.field.Min.X, c.field.Max.Y, c.field.Max.X, c.field.Max.Y+1), c.Ink)
}

// drawLegend leaves out the empty cells and the generation if there is no room for them.
func (c *chart) drawLegend(row image.Rectangle, curves []Curve, shown sim.Count) {
	line := c.Font.Height
	middle := row.Min.Y + line/2
	add := func(text string) {
		c.write(row, paint.Left, text)
		row.Min.X += c.Font.Width(text) + line
	}
	for _, curve := range curves {
		text := c.Font.Shorten(curve.Name, longestLabel) + " " + curve.Count(shown).Grouped()
		if c.Rule.Family() == rule.Table && line+c.Font.Width(text) > row.Dx() {
			return
		}
		c.canvas.Fill(image.Rect(row.Min.X, middle-line/12, row.Min.X+line*2/3, middle+line/8), curve.Color)
		row.Min.X += line
		add(text)
	}
	if text := c.emptyTotal(shown); text != "" && c.Font.Width(text) <= row.Dx() {
		add(text)
	}
	if text := "at generation " + figures.Grouped(shown.Generation); c.Font.Width(text) <= row.Dx() {
		c.write(row, paint.Right, text)
	}
}

// emptyTotal gives the cells in state 0, for a finite world that several kinds of cell compete for.
// Without ShowEmpty they get no curve, which would flatten the others.
func (s *Series) emptyTotal(sample sim.Count) string {
	hasKinds := s.hasParts() && !s.Rule.HasDyingStates()
	if _, countable := s.area(); !hasKinds || !countable || s.ShowEmpty {
		return ""
	}
	return s.stateName(0) + " " + s.emptyCells(sample).Grouped()
}

// area returns the cells of a finite world, unless there are too many to count.
func (s *Series) area() (cells int64, countable bool) {
	world := s.Rule.World
	return world.Width * world.Height, world.Finite() && world.Width <= math.MaxInt64/world.Height
}

func (s *Series) emptyCells(sample sim.Count) figures.Tally {
	empty, _ := s.area()
	if !s.hasParts() {
		return figures.TallyOf(empty - sample.Population.Capped())
	}
	for _, cells := range sample.States {
		empty -= cells.Capped()
	}
	return figures.TallyOf(empty)
}

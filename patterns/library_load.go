package patterns

import (
	"cmp"
	"fmt"
	"math/bits"
	"regexp"
	"strings"

	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/patterns/internal/lines"
	"github.com/lifegl/lifegl/rule"
)

// descriptionLine is as many words as fit a comment within RLE's usual width.
var descriptionLine = regexp.MustCompile(`.{1,67}(?: |$)`)

// Load builds the entry's pattern.
func (e Entry) Load(options ReadOptions) (*File, error) {
	r := newReader(options)
	r.Name, r.Author, r.ruleText = e.Name, e.Discoverer, e.rule
	for _, line := range descriptionLine.FindAllString(e.Description, -1) {
		r.AddComment(strings.TrimSpace(line))
	}
	err := r.readBuiltIn(e.addCells)
	return r.result(e.Name, err)
}

// readBuiltIn stands in for a parser, for cells that come from no file.
func (r *reader) readBuiltIn(addCells func(*reader) error) error {
	if r.options.Pick != 0 && r.options.Pick != 1 {
		return errNoSuchPick(r.options.Pick, 1)
	}
	r.Format = "builtin"
	if err := r.settleRule(); err != nil {
		return err
	}
	if err := addCells(r); err != nil {
		return err
	}
	return r.finish()
}

func (e Entry) addCells(r *reader) error {
	if e.soupSide > 0 {
		return e.addSoup(r)
	}
	options := ReadOptions{Rule: standInRule, MaxMemory: r.options.MaxMemory}
	for _, piece := range e.parts {
		file, err := Read(strings.NewReader(piece.cells), "the library", options)
		if err != nil {
			return err
		}
		r.Colored = piece.color != 0
		for at, cell := range file.Cells.All() {
			state, err := r.ruleState(int(cell.State))
			if err != nil {
				return err
			}
			r.Cells.Set(piece.at.X+at.X, piece.at.Y+at.Y, Cell{State: state, Color: piece.color})
		}
	}
	return nil
}

// addSoup fills the world with the field that --soup would. A preset without a density has no
// field of its own, and gets one in colour.
func (e Entry) addSoup(r *reader) error {
	r.takeSeed()
	r.Seeded = true
	preset, _ := rule.FindPreset(e.rule)
	r.Colored = preset.Density == 0
	if r.Colored {
		preset.Density = 0.5
	}
	area := Centered(cmp.Or(r.Rule.World.Width, e.soupSide), cmp.Or(r.Rule.World.Height, e.soupSide))
	first, last := chunkKey(area.X, area.Y), chunkKey(area.X+area.Width-1, area.Y+area.Height-1)
	if err := r.affordChunks(float64(last.X-first.X+1)*float64(last.Y-first.Y+1), r.Colored); err != nil {
		return err
	}
	if r.Rule.Family() != rule.ThreeState {
		preset.RedShare, preset.Ignite = 0, "" // the options have given another rule
	}
	r.Field = new(PresetSoup(preset, area, r.Seed))
	soup := noise.NewSoup(r.Seed, preset.Density, preset.RedShare, max(area.Width, area.Height))
	if r.Rule.Family() == rule.Table {
		soup.States = uint32(r.Rule.SoupStates())
	}
	for y := area.Y; y < area.Y+area.Height; y++ {
		for x := area.X; x < area.X+area.Width; x += 64 {
			alive := soup.Alive.Word(x, y) & (1<<min(area.X+area.Width-x, 64) - 1)
			r.Cells.AddWord(x, y, Word{alive, alive & soup.Red.Word(x, y)})
			for rest := alive; (r.Colored || soup.States > 1) && rest != 0; rest &= rest - 1 {
				column := x + int64(bits.TrailingZeros64(rest))
				cell := r.Cells.At(column, y)
				if r.Colored {
					cell.Color = Color(soup.Color(column, y))
				} else {
					cell.State = soup.State(column, y)
				}
				r.Cells.Set(column, y, cell)
			}
		}
	}
	return r.Ignite(r.Field.Ignite)
}

const soupPrefix = "soup:"

// loadSearchSoup lays apgsearch's soup of a name, which is a search's root and then a number.
func loadSearchSoup(name string, options ReadOptions) (*File, error) {
	source := soupPrefix + lines.Excerpt(name)
	if name == "" {
		return nil, fmt.Errorf("%s: a soup needs a name, as in %spublic0", source, soupPrefix)
	}
	r := newReader(options)
	r.Name = "Soup " + lines.Excerpt(name)
	err := r.readBuiltIn(func(r *reader) error {
		for y, row := range noise.SearchSoup([]byte(name)) {
			r.Cells.AddWord(0, int64(y), Word{uint64(row)})
		}
		return nil
	})
	return r.result(source, err)
}

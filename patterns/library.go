package patterns

import (
	"cmp"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/rule"
)

// Entry is a built-in pattern.
type Entry struct {
	Name        string
	Category    string
	Description string
	Discoverer  string // empty if unknown

	rule  string // empty for Life
	parts []part
	soup  int64 // the side of a random field, where the world has none
}

// part is a piece of an entry, as the body of an RLE.
type part struct {
	at    Point
	color Color // 0 unless the entry is in colour
	cells string
}

// Library lists the built-in patterns, grouped by category.
func Library() []Entry { return slices.Clone(library) }

// nameKey makes "Gosper gun" and "gosper_gun" the same name.
func nameKey(name string) string {
	return strings.NewReplacer("-", "", "_", "", " ", "", "'", "", "colour", "color").Replace(strings.ToLower(name))
}

var entryAliases = map[string]string{"gosperglidergun": "gospergun", "simkinglidergun": "simkingun", "gun": "gospergun"}

func findEntry(name string) (Entry, bool) {
	key := nameKey(name)
	i := slices.IndexFunc(library, func(e Entry) bool { return nameKey(e.Name) == key || nameKey(e.Name) == entryAliases[key] })
	return library[max(i, 0)], i >= 0
}

// withSuggestion continues the error about a source that is no file and no entry.
func withSuggestion(err error, source string) error {
	if strings.ContainsAny(source, `/\`) || len(source) > 64 {
		return err
	}
	typed, _, hasExtension := strings.Cut(nameKey(source), ".")
	nearest, least := "", len(typed)/3+2
	for _, e := range library {
		distance := levenshtein.ComputeDistance(typed, nameKey(e.Name))
		if len(typed) > 3 && strings.Contains(nameKey(e.Name), typed) {
			distance = min(distance, 1)
		}
		if distance < least {
			nearest, least = e.Name, distance
		}
	}
	switch {
	case nearest != "":
		return fmt.Errorf("%w; did you mean the built-in pattern %q?", err, nearest)
	case hasExtension:
		return err
	}
	return remedy.ListPatterns.For(fmt.Errorf("%w, and no built-in pattern has that name", err))
}

// descriptionLine is as many words as fit a comment within RLE's usual width.
var descriptionLine = regexp.MustCompile(`.{1,67}(?: |$)`)

// Load builds the entry's pattern.
func (e Entry) Load(options ReadOptions) (*File, error) {
	r := newReader(options)
	r.Format, r.Name, r.Author, r.ruleText = "builtin", e.Name, e.Discoverer, e.rule
	for _, line := range descriptionLine.FindAllString(e.Description, -1) {
		r.addComment(strings.TrimSpace(line))
	}
	err := r.settleRule()
	if options.Pick != 0 && options.Pick != 1 {
		err = errNoSuchPick(options.Pick, 1)
	}
	for _, piece := range e.parts {
		if err == nil {
			err = r.addPart(piece)
		}
	}
	if err == nil && e.soup > 0 {
		err = r.addSoup(e)
	}
	if err == nil {
		err = r.finish()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.Name, err)
	}
	return &r.File, nil
}

func (r *reader) addPart(piece part) error {
	file, err := Read(strings.NewReader(piece.cells), "the library", ReadOptions{Rule: r.Rule.Body(), MaxMemory: r.options.MaxMemory})
	if err != nil {
		return err
	}
	r.Colored = piece.color != 0
	for at, cell := range file.Cells.All() {
		r.Cells.Set(piece.at.X+at.X, piece.at.Y+at.Y, Cell{cell.State, piece.color})
	}
	return nil
}

// addSoup fills the world with the field that --soup would: a preset's own, or else one in colour.
func (r *reader) addSoup(e Entry) error {
	r.takeSeed()
	r.Seeded = true
	preset, _ := rule.FindPreset(e.rule)
	r.Colored = !preset.Rule.Random()
	if r.Colored {
		preset.Density = 0.5
	}
	area := Centered(cmp.Or(r.Rule.World.Width, e.soup), cmp.Or(r.Rule.World.Height, e.soup))
	chunksAlong := func(first, cells int64) float64 {
		return float64((first+cells-1)>>chunkShift - first>>chunkShift + 1)
	}
	if err := r.afford(chunksAlong(area.X, area.Width)*chunksAlong(area.Y, area.Height), r.Colored); err != nil {
		return err
	}
	soup := noise.NewSoup(r.Seed, preset.Density, preset.RedShare, max(area.Width, area.Height))
	for y := area.Y; y < area.Y+area.Height; y++ {
		for x := area.X; x < area.X+area.Width; x += 64 {
			alive := soup.Alive.Word(x, y) & (1<<min(area.X+area.Width-x, 64) - 1)
			var red uint64
			if r.Rule.Random() {
				red = alive & soup.Red.Word(x, y)
			}
			r.Cells.AddWord(x, y, Word{alive &^ red, red})
			for ; r.Colored && alive != 0; alive &= alive - 1 {
				column := x + int64(bits.TrailingZeros64(alive))
				r.Cells.Set(column, y, Cell{r.Cells.At(column, y).State, Color(soup.Color(column, y))})
			}
		}
	}
	return nil
}

package object

import (
	"context"
	"fmt"
	"slices"

	"github.com/lifegl/lifegl/rule"
)

// Catagolue spells out no object whose box, with a margin, or whose code is larger than these.
const (
	largestSpelled = 40_000
	longestCode    = 1280
)

// Count adds up the apgcodes of objects.
func (s *Space) Count(ctx context.Context, objects []Object) map[string]int64 {
	counts := map[string]int64{}
	for i := range objects {
		for _, code := range s.Apgcodes(ctx, &objects[i]) {
			counts[code]++
		}
	}
	return counts
}

// Apgcodes names the pieces of an object. The list is shared with later calls.
func (s *Space) Apgcodes(ctx context.Context, o *Object) []string {
	codes, known := s.apgcodes[string(s.shapeKey(o.Cells, o.Generation))]
	if !known {
		codes = s.namePieces(ctx, o)
		store(ctx, s.apgcodes, s.shapeKey(o.Cells, o.Generation), codes)
	}
	return codes
}

func (s *Space) namePieces(ctx context.Context, o *Object) (codes []string) {
	for _, piece := range s.split(ctx, o) {
		codes = append(codes, s.apgcode(&piece))
	}
	return codes
}

// split returns the object as a whole if one of its pieces does not repeat alone.
func (s *Space) split(ctx context.Context, o *Object) (pieces []Object) {
	// A spark may act on another piece only in the period after the one that made it, so two periods are traced.
	span := 2 * o.Period
	for _, cells := range s.pieces(ctx, o.Cells, o.Generation, span) {
		piece, repeats := s.Object(ctx, cells, o.Generation+span, span)
		if !repeats {
			return []Object{*o}
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

func (s *Space) apgcode(o *Object) string {
	encoder := Encoder{Space: s}
	for t, phase := range s.Phases(o) {
		encoder.Add(phase, o.Generation+int64(t))
	}
	return encoder.Apgcode(int64(len(o.Cells)), o.Period, o.Moves())
}

// Encoder finds an object's apgcode from its phases. That is the shortest code of any phase, turned in any
// way that the rule cannot tell apart. Of equally short codes, the first in the alphabet wins.
type Encoder struct {
	Space *Space
	best  string
}

// SpellsCells reports whether codes say where the cells lie. They do under Life-like rules.
func (e *Encoder) SpellsCells() bool { return e.Space.spellsCells() }

func (s *Space) spellsCells() bool { return s.rule.Family() == rule.LifeLike }

// Add takes in a phase. If the background flashes, only even generations count.
func (e *Encoder) Add(phase Cells, generation int64) {
	phase = Flattened(phase, e.Space.rule.World)
	box := Grown(phase.Bounds(), 1)
	tooLarge := float64(box.Width)*float64(box.Height) > largestSpelled
	if !e.SpellsCells() || generation%e.Space.backgroundPeriod != 0 || len(phase) == 0 || tooLarge {
		return
	}
	turned := make(Cells, len(phase))
	for _, turn := range e.Space.symmetries() {
		for i, cell := range phase {
			x, y := turn.Apply(int32(cell.X-box.X), int32(cell.Y-box.Y))
			turned[i] = Cell{X: int64(x), Y: int64(y)}
		}
		code := wechsler(turned.Sorted())
		isBetter := e.best == "" || len(code) < len(e.best) || (len(code) == len(e.best) && code < e.best)
		if isBetter && len(code) <= longestCode {
			e.best = code
		}
	}
}

// Apgcode is Catagolue's name. Unless the rule is Life-like, it is only the part before the underscore.
func (e *Encoder) Apgcode(population, period int64, moves bool) string {
	prefix := fmt.Sprint("p", period)
	if moves {
		prefix = fmt.Sprint("q", period)
	} else if period == 1 {
		prefix = fmt.Sprint("s", population)
	}
	switch {
	case !e.SpellsCells():
		return "x" + prefix
	case e.best == "":
		return "ov_" + prefix
	}
	return "x" + prefix + "_" + e.best
}

// wechsler writes cells in the extended Wechsler format. They are cut into strips of five
// rows, with a z between strips, and each column of a strip is one digit. Runs of empty columns are shortened.
func wechsler(cells Cells) string {
	const digits, rows, longestGap = "0123456789abcdefghijklmnopqrstuvwxyz", 5, 39
	box := cells.Bounds()
	columns := make([]byte, box.Width*((box.Height-1)/rows+1))
	for _, cell := range cells {
		columns[(cell.Y-box.Y)/rows*box.Width+cell.X-box.X] |= 1 << ((cell.Y - box.Y) % rows)
	}
	var code []byte
	for strip := range slices.Chunk(columns, int(box.Width)) {
		gap := 0
		for _, column := range strip {
			if column == 0 {
				gap++
				continue
			}
			for ; gap >= len(shortGaps); gap -= min(gap, longestGap) {
				code = append(code, 'y', digits[min(gap, longestGap)-len(shortGaps)])
			}
			code = append(append(code, shortGaps[gap]...), digits[column])
			gap = 0
		}
		code = append(code, 'z')
	}
	return string(code[:len(code)-1])
}

// shortGaps stand for up to three empty columns. A longer gap is a y and a digit.
var shortGaps = [...]string{"", "0", "w", "x"}

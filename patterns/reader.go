package patterns

import (
	"fmt"

	"github.com/lifegl/lifegl/patterns/internal/lines"
	"github.com/lifegl/lifegl/patterns/internal/posted"
	"github.com/lifegl/lifegl/rule"
)

// reader builds one pattern. Each format's parser is a method of it.
type reader struct {
	*lines.Scanner
	File
	options ReadOptions
	start   posted.Start // what was found out about the pattern on the way to it
	notes   notes

	ruleText  string // as the file gives it
	ruleBody  string // of the rule that counts, which may be the options'
	ruleLine  int
	fileWorld rule.World // whatever the options say
	history   historyMarks
	table     tableSearch

	origin     Point // of the first cell, for formats that count from one
	positioned bool  // whether the file says where its cells are
	pending    pendingWord

	chunkBytes float64 // what the budget is charged for a chunk under the rule
	skimming   bool    // whether the cells are only passed over, and not kept
	statedSize string  // as in "3x3", if a header gives it
	ended      bool    // whether the text itself marks the end of the pattern
}

func newReader(options ReadOptions) *reader {
	options.MaxMemory = budgetOrDefault(options.MaxMemory)
	return &reader{File: File{Pattern: New(rule.Life())}, options: options, chunkBytes: chunkCost}
}

// parsers read a pattern from the current line on, and hold the first text that is not theirs.
var parsers = map[posted.Format]func(*reader) error{
	posted.RLE:       (*reader).readRLE,
	posted.Picture:   (*reader).readPicture,
	posted.Life105:   (*reader).readLife105,
	posted.Life106:   (*reader).readLife106,
	posted.Macrocell: (*reader).readMacrocell,
	posted.MCell:     (*reader).readMCell,
	posted.Apgcode:   (*reader).readApgcode,
}

func (r *reader) parse(start *posted.Start) error {
	r.start = *start
	r.Format = string(start.Format)
	if start.Damage != nil {
		return start.Damage
	}
	return parsers[start.Format](r)
}

// readDataLines is the loop of the formats that have no mark for their end. It takes in the notes, and
// calls read at every other line with text, until read holds one or a block of code ends.
func (r *reader) readDataLines(read func() error) (err error) {
	for err == nil && r.Next() && !r.Fence {
		switch {
		case len(r.Text) == 0:
		case r.Text[0] == '#':
			err = r.errorHere(r.readNote())
		default:
			err = read()
		}
		if r.Held() {
			break
		}
	}
	return err
}

// endsAtProse ends the pattern before the current line, which the parser cannot read, if that is prose
// and not damage. The format's own lines are made of the symbols.
func (r *reader) endsAtProse(symbols string) bool {
	if !posted.IsProse(r.Scanner, symbols) {
		return false
	}
	r.leaveRest()
	return true
}

// leaveRest ends the pattern before the current line. That is odd in a pattern file, and usual in a post.
func (r *reader) leaveRest() {
	if r.InFirstSection() {
		r.Warn(fmt.Sprintf("the text from line %d on is no part of the pattern", r.Number))
	}
	r.Hold(0)
}

// Warn adds to the file's warnings.
func (r *reader) Warn(warning string) { r.Warnings = append(r.Warnings, warning) }

func (r *reader) warnOfCut(warning string) {
	r.MayBeCut = true
	r.Warn(warning)
}

// errorHere puts the current line's number before an error, if there is one.
func (r *reader) errorHere(err error) error { return lines.ErrorAt(r.Number, err) }

// finish places and colours the cells, once the parser is done.
func (r *reader) finish() error {
	if err := r.settleTable(); err != nil {
		return err
	}
	if err := r.flush(); err != nil {
		return err
	}
	if err := r.applyColors(); err != nil {
		return err
	}
	r.warnOfHistory()
	r.warnOfUnusedTable()
	r.RuleAssumed = r.ruleText == "" && r.options.Rule == ""
	r.takeSeed()
	if r.Tree != nil {
		r.Cells = nil
		return r.Tree.Bounds().CheckFit(r.Rule.World)
	}
	if !r.positioned && r.Rule.World != r.fileWorld && r.Rule.World.Shape != rule.Plane {
		r.centre(r.placingBounds())
	}
	r.dropMarksOutside()
	if err := r.Cells.Bounds().CheckFit(r.Rule.World); err != nil {
		return err
	}
	if r.options.Color != nil && !r.Colored {
		if err := r.affordChunks(float64(len(r.Cells.chunks)), true); err != nil {
			return err
		}
		r.Paint(*r.options.Color)
	}
	return nil
}

func (r *reader) takeSeed() {
	if r.options.Seed != nil {
		r.Seed = *r.options.Seed
	}
}

// centre moves the cells to the middle of the world.
func (r *reader) centre(bounds Rect) {
	centred := Centered(bounds.Width, bounds.Height)
	dx, dy := centred.X-bounds.X, centred.Y-bounds.Y
	r.Cells = r.Cells.Translated(dx, dy)
	r.Frame.X, r.Frame.Y = r.Frame.X+dx, r.Frame.Y+dy
}

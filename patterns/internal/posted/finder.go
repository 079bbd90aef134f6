package posted

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"github.com/lifegl/lifegl/patterns/internal/lines"
)

// Finder moves from one pattern of a text to the next, past prose and through notes.
type Finder struct {
	in     *lines.Scanner
	prose  *Prose
	tables *Tables
	// opening is whether only notes have come so far, so that the text may be a pattern file.
	opening bool
	// inRuleTable is set within a rule table that was not set aside, whose transitions and icons look like pictures.
	inRuleTable bool
	// before is the last line that was passed over. It may be the damaged start of what follows.
	before lines.Line
	// These are the scanner's Count at that line, at the last fence and at the last pattern's start.
	beforeAt, fenceAt, startAt int
	// whyNone is the error for a text without a pattern. It quotes the first prose.
	whyNone error

	leadIn
	afterword *afterword // nil unless the lines being read may be comments on the last pattern
}

// leadIn is what the lines since the last pattern have said about the next.
type leadIn struct {
	notes    Notes
	hasNotes bool
	hints    Hints
	mention  Mention
}

// NewFinder returns a Finder at the start of a text.
func NewFinder(in *lines.Scanner, prose *Prose) *Finder {
	tables := new(Tables)
	in.SetAside(tables)
	return &Finder{in: in, prose: prose, tables: tables, opening: true}
}

// Find stops at the first line of the next pattern that is not a note, and hands the notes on the
// way to notes. If there are no more patterns, its error says why the text would have none.
func (f *Finder) Find(notes Notes) (*Start, error) {
	f.leadIn = leadIn{notes: notes}
	start := f.seek()
	if start == nil {
		return nil, f.errNoPattern()
	}
	start.Opens = f.opening && !start.Doubtful
	start.Mention = f.mention
	f.startAt = f.in.Count
	if f.afterword != nil && !start.Doubtful {
		f.afterword.endBefore(f.in.Number)
		f.finishAfterword()
	}
	return start, nil
}

var (
	ruleTableHeading = regexp.MustCompile(`^(?:@(?:RULE|TABLE|TREE)\b|n_states:|num_states=)`)

	errRuleTable = errors.New("this is a rule table, not a pattern: " +
		"give it as the rule, or open a pattern that uses it")
	errOnlyNotes = errors.New("the file ends after its comments, with no pattern: " +
		"it is truncated, or not a recognised pattern format")
)

// seek goes through the lines until a pattern starts. It returns nil if none does.
func (f *Finder) seek() (start *Start) {
	for start == nil && f.in.Next() {
		line := f.in.Line
		f.mention.update(line)
		switch {
		case line.Fence:
			f.fenceAt, f.inRuleTable = f.in.Count, false
		case len(line.Text) == 0:
		case lines.HasPrefixFold(line.Text, "#MCell"):
			return &Start{Format: MCell}
		case ruleTableHeading.Match(line.Head()):
			if !f.inRuleTable {
				f.inRuleTable = true
				f.whyNone = lines.ErrorAt(line.Number, errRuleTable)
			}
			f.passOver()
		case line.IsNote():
			start = f.atNote()
		case f.opening && hasMarkup(line):
			f.in.Hold(0)
			f.leaveOpening()
		case isBinary(line) || (f.prose.TooMuch() && !f.opening):
			f.passOver()
			return nil
		default:
			start = f.atOtherLine()
		}
	}
	if start == nil && f.hints.LifeHeader && f.before.IsNote() {
		return &Start{Format: Life106} // with no cells
	}
	return start
}

func (f *Finder) atNote() *Start {
	if !f.hasNotes && f.splitNotes() {
		return nil
	}
	if start := f.findHashPicture(); start != nil {
		return start
	}
	hints, err := f.notes.TakeNote()
	if err != nil {
		return damaged(f.in.Number, err)
	}
	f.hints, f.hasNotes = hints, true
	f.remember()
	return nil
}

const strayLine = "line %d is neither a note nor a part of the pattern, and is passed over"

func (f *Finder) atOtherLine() *Start {
	if f.splitNotes() {
		return nil
	}
	if start := f.findPattern(); start != nil {
		return start
	}
	if f.hints.Declared && f.before.IsNote() {
		f.notes.Warn(fmt.Sprintf(strayLine, f.in.Number))
	}
	f.passOver()
	return nil
}

func damaged(number int, err error) *Start { return &Start{Damage: lines.ErrorAt(number, err)} }

// isBinary reports whether a line has control codes, before any ! that could end a pattern.
func isBinary(line lines.Line) bool {
	text, _, _ := bytes.Cut(line.Head(), []byte("!"))
	return bytes.ContainsFunc(text, func(r rune) bool { return r < '\x1a' && (r < '\t' || r > '\r') })
}

// remember copies the current line to f.before, since the scanner reuses its bytes.
func (f *Finder) remember() {
	f.before = lines.Line{Text: append(f.before.Text[:0], f.in.Head()...), Number: f.in.Number}
	f.beforeAt = f.in.Count
}

// touchesBefore reports whether f.before is the line just above the current one.
func (f *Finder) touchesBefore() bool { return f.beforeAt == f.in.Count-1 }

// passOver takes the current line as prose.
func (f *Finder) passOver() {
	if f.whyNone == nil {
		f.whyNone = f.errNotRecognised()
	}
	*f.prose += Prose(max(len(f.in.Text), shortestProse))
	f.remember()
	f.leaveOpening()
}

// leaveOpening has quoting and markup taken off the lines from here on.
func (f *Finder) leaveOpening() {
	f.opening = false
	f.in.StartSection(unwrapIfNeeded)
}

func (f *Finder) errNotRecognised() error {
	return lines.ErrorAt(f.in.Number, fmt.Errorf("%q is not a recognised pattern format", lines.Excerpt(f.in.Text)))
}

func (f *Finder) errNoPattern() error {
	if len(f.tables.All) > 0 {
		return lines.ErrorAt(f.tables.All[0].Line, errRuleTable)
	}
	if f.whyNone != nil {
		return f.whyNone
	}
	if f.beforeAt > 0 {
		return lines.ErrorAt(f.in.Number, errOnlyNotes)
	}
	return errors.New("the file is empty")
}

// MoveOn gets ready for the next Find, once a parser has read from start with the given outcome. A
// parser holds the first text that is not its own.
func (f *Finder) MoveOn(start *Start, outcome error) {
	f.before, f.beforeAt = lines.Line{}, 0
	switch {
	case outcome == nil || f.in.Held():
	case start.Doubtful && f.in.Count == f.startAt:
		f.passOver()
	case start.Doubtful:
		f.in.Hold(0)
	default:
		f.skipRest(start.Format == RLE)
	}
	f.leaveOpening()
}

// skipRest goes past what is left of a pattern that could not be read.
func (f *Finder) skipRest(isRLE bool) {
	for {
		isPast := f.in.Fence || isHeading(f.in.Line) || (!isRLE && len(f.in.Text) == 0)
		if isPast && f.in.Count > f.startAt {
			f.in.Hold(0)
			return
		}
		if end := bytes.IndexByte(f.in.Text, '!'); isRLE && end >= 0 && f.in.Text[0] != '#' {
			f.in.Hold(end + 1)
			return
		}
		if !f.in.Next() {
			return
		}
	}
}

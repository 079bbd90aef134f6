package posted

// This file takes rule tables out of a text as it is read. So their comments are never taken for a
// pattern's notes, their icons never for pictures, and nothing in them for markup.

import (
	"bytes"
	"errors"
	"regexp"
	"slices"

	"github.com/lifegl/lifegl/patterns/internal/lines"
	"github.com/lifegl/lifegl/patterns/internal/syntax"
)

// Table is an @RULE section, with the sections that belong to it.
type Table struct {
	Name string
	Text string
	Line int // of its @RULE
	// HasTransitions is unset for one that only shares its colours, and whose lines stay in the text.
	HasTransitions bool
}

// Tables collects those of a text.
type Tables struct {
	All   []Table
	bytes int
}

// lineCost is what a line takes beyond its text, while it may still be given back.
const lineCost = 100

var (
	errLongTables = errors.New("its rule tables are longer than 64 MiB")

	tableStart = regexp.MustCompile("^(```+|\\[code\\]|<pre>)?@RULE[ \t]+(\\S+)")
	blockEnd   = regexp.MustCompile("```|\\[/code\\]|</pre>")
	// Any other section is free text, which may quote a pattern.
	formalSection = regexp.MustCompile(`^@(?:(TABLE|TREE)|COLORS|NAMES|ICONS)\b`)
	patternNote   = regexp.MustCompile(`^#(?:CXRLE|[CNODRcr])(?:\s|$)`)
	// No transition ends as a sentence does.
	sentence     = regexp.MustCompile(`^[^#]*\pL[^#]*[.:!?)]$`)
	otherPattern = regexp.MustCompile(`(?i)^(?:\[M2]|#Life 1\.0[56]$|#MCell \d|code:?\s*select all)`)
)

// Starts reports whether a table starts at a line.
func (t *Tables) Starts(line lines.Line) bool {
	if len(line.Text) == 0 {
		return false
	}
	c := line.Text[0]
	return (c == '@' || c == '`' || c == '[' || c == '<') && tableStart.Match(line.Head())
}

// Take reads the tables from first on, and returns the lines that it has read and that are no part of them.
func (t *Tables) Take(first lines.Line, next func() (lines.Line, bool)) (left []lines.Line, err error) {
	for more := true; more; more = t.Starts(first) {
		section := t.open(first)
		first, err = section.read(next)
		if err != nil {
			return nil, err
		}
		left = append(left, section.close()...)
	}
	if first.Number > 0 {
		left = append(left, first.Clone())
	}
	return left, nil
}

// tableSection is a table that is being read.
type tableSection struct {
	Table
	tables *Tables
	text   bytes.Buffer
	fence  []lines.Line // that opens the table's block of code on its own first line
	// doubtful has all lines until the transitions start, and then the latest notes and sentences,
	// which may lead up to the next pattern.
	doubtful      []lines.Line
	inTransitions bool
	inFreeText    bool
	indented      bool
}

func (t *Tables) open(first lines.Line) *tableSection {
	m := tableStart.FindSubmatch(first.Head())
	s := &tableSection{Table: Table{Name: string(m[2]), Line: first.Number}, tables: t, inFreeText: true}
	if len(m[1]) > 0 {
		s.fence = []lines.Line{lines.New(m[1], first.Number).Clone()}
	}
	first.Text = first.Text[len(m[1]):]
	first.Raw = first.Text
	t.bytes += len(first.Raw) + lineCost
	s.indented = first.Indent > 0
	s.doubtful = []lines.Line{first.Clone()}
	return s
}

// read returns the line that ends the table, or the zero Line at the end of the text.
func (s *tableSection) read(next func() (lines.Line, bool)) (lines.Line, error) {
	for {
		if s.tables.bytes > syntax.MostTableBytes {
			return lines.Line{}, errLongTables
		}
		line, ok := next()
		if !ok || s.tables.Starts(line) {
			if s.HasTransitions && !slices.ContainsFunc(s.doubtful, s.isProse) {
				s.keepDoubtful()
			}
			return line, nil
		}
		if end := s.endIn(line); end >= 0 {
			return s.endAt(line, end), nil
		}
		s.add(line)
	}
}

// endIn returns where in a line the table ends, or -1.
func (s *tableSection) endIn(line lines.Line) int {
	if !s.HasTransitions || s.inFreeText {
		return -1
	}
	head := line.Head()
	if otherPattern.Match(head) || (syntax.HeaderStart.Match(head) && syntax.HeaderSizes.Match(head)) {
		return 0
	}
	if at := blockEnd.FindIndex(head); at != nil && !bytes.ContainsRune(head[:at[0]], '#') {
		return at[0]
	}
	return -1
}

func (s *tableSection) endAt(line lines.Line, end int) lines.Line {
	if end > 0 {
		s.add(lines.Line{Text: line.Text[:end], Raw: line.Text[:end], Number: line.Number})
		line = lines.New(line.Text[end:], line.Number)
	}
	if blockEnd.Match(line.Head()) {
		s.keepDoubtful()
	}
	return line
}

func (s *tableSection) add(line lines.Line) {
	if bytes.HasPrefix(line.Text, []byte("@")) {
		m := formalSection.FindSubmatch(line.Head())
		s.inFreeText = m == nil
		s.inTransitions = m != nil && len(m[1]) > 0
		s.HasTransitions = s.HasTransitions || s.inTransitions
	}
	s.tables.bytes += len(line.Raw) + lineCost
	s.doubtful = append(s.doubtful, line.Clone())
	if s.HasTransitions && len(line.Text) > 0 && !patternNote.Match(line.Head()) && !s.isProse(line) {
		s.tables.bytes -= len(s.doubtful) * (lineCost - 1)
		s.keepDoubtful()
	}
}

// isProse finds where a post goes on after a table, if it has lost the marks around its code.
func (s *tableSection) isProse(line lines.Line) bool {
	return s.inTransitions && sentence.Match(line.Text)
}

func (s *tableSection) keepDoubtful() {
	for _, line := range s.doubtful {
		if s.indented {
			line.Raw = line.Text
		}
		s.text.Write(line.Raw)
		s.text.WriteByte('\n')
	}
	s.doubtful = s.doubtful[:0]
}

// close adds the table to the others, and returns the lines that are not surely its own. One without
// transitions may share its colours with another. Nothing shows where it ends, so all its lines go back.
func (s *tableSection) close() []lines.Line {
	left := append(s.fence, s.doubtful...)
	if !s.HasTransitions {
		s.keepDoubtful()
	}
	s.Text = s.text.String()
	s.tables.All = append(s.tables.All, s.Table)
	return left
}

// Tables returns the rule tables of the text, to which later ones are added as they are read.
func (f *Finder) Tables() *Tables { return f.tables }

// ReadRemainingTables goes on through a text in which no more patterns are wanted.
func (f *Finder) ReadRemainingTables() {
	for passed := 0; passed < syntax.MostTableBytes && f.in.Next(); {
		passed += len(f.in.Text) + shortestProse
	}
}

package sweep

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// A merge has only the rows, so it cannot restore settings that a spreadsheet has changed. It can notice
// them, though: a rule may look like a date, or the settings may no longer form a grid.

const restoreAdvice = "a spreadsheet may have changed it, and the sweep's own command with --resume restores that"

var (
	// No rule is typed with a 0 before its number of states, and 2/3/4 comes back as 02/03/04 or 2/3/04.
	certainDate = regexp.MustCompile(`^\d\d?/\d\d?/0\d$`)
	// 2/13/21 comes back as 02/13/21, which is also a rule.
	possibleDate = regexp.MustCompile(`^(0[1-9]/[0-3]\d|[1-3]\d/0[1-9])/\d\d$`)
	// 23/3 comes back as 23-Mar or Mar-23, which could be the name of a table.
	spelledDate = regexp.MustCompile(`^(\d\d?[-. ]+\pL{3,4}\.?([- ]\d+)?|` +
		`(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[- ]\d\d)$`)
)

// checkSettings refuses the row that the reader gave last if a setting cannot be what the sweep wrote.
func (r *reader) checkSettings(row Row) error {
	if r.badSetting != nil {
		return fmt.Errorf("%w; %s", r.badSetting, restoreAdvice)
	}
	if text := r.ruleOf(row); certainDate.MatchString(text) {
		return r.Errorf("the rule %s is a date; %s", text, restoreAdvice)
	}
	return nil
}

func (r *reader) ruleOf(row Row) string {
	if i := slices.Index(r.columns, Rule); i >= 0 {
		return row[i]
	}
	return ""
}

// gridCheck learns a sweep's settings from its rows, in their order, and checks each row against those before it.
type gridCheck struct {
	columns  Columns
	settings []setting // the slowest first, and the seed last
	rows     int64
}

// setting is an axis or the seed. Each time it comes back to its first value, the next slower one advances.
type setting struct {
	column int
	values []string
	seen   map[string]bool
	// Seeds are not listed, since there may be millions. They count up from the first.
	isSeed bool

	at     int // the index of its present value
	length int // how many values it has, or 0 until it has come back to the first
}

func (g *gridCheck) begin(row Row) {
	seed := len(g.columns.Axes())
	for column, value := range row[:seed+1] {
		g.settings = append(g.settings, setting{
			column: column,
			values: []string{value},
			seen:   map[string]bool{value: true},
			isSeed: column == seed,
		})
	}
}

func (g *gridCheck) add(row Row) error {
	g.rows++
	if g.rows == 1 {
		g.begin(row)
		return nil
	}
	advances := true // the seed does in every row
	for i := len(g.settings) - 1; i >= 0; i-- {
		s := &g.settings[i]
		if advances {
			g.placeChangedAxis(i, row)
			s.advance(row[s.column])
			advances = s.at == 0
		}
		repeatsFirstRow := advances && i == 0
		if repeatsFirstRow || s.value() != row[s.column] {
			return fmt.Errorf("the %s %.40q of run %d does not fit the runs before it; %s",
				g.columns[s.column], row[s.column], g.rows, restoreAdvice)
		}
	}
	return nil
}

// placeChangedAxis finds out which axis the ith setting is, when that setting first advances: it is the one
// that has changed. The order of the columns does not tell, since someone may have moved them.
func (g *gridCheck) placeChangedAxis(i int, row Row) {
	if s := g.settings[i]; s.isSeed || s.at > 0 || s.length > 0 {
		return
	}
	changed := slices.IndexFunc(g.settings[:i+1], func(s setting) bool { return s.values[0] != row[s.column] })
	if changed >= 0 {
		g.settings[i], g.settings[changed] = g.settings[changed], g.settings[i]
	}
}

// advance moves on to the next value. The first time round, it learns that from the row.
func (s *setting) advance(found string) {
	s.at++
	switch {
	case s.length > 0:
		s.at %= s.length
	case found == s.values[0]:
		s.length = s.at
		s.at = 0
	case !s.isSeed && !s.seen[found]:
		s.values = append(s.values, found)
		s.seen[found] = true
	}
}

// value is what the setting should be, or empty if that is nothing seen so far.
func (s *setting) value() string {
	switch {
	case s.isSeed:
		first, _ := strconv.ParseUint(s.values[0], 10, 64) // the reader has checked it
		return strconv.FormatUint(first+uint64(s.at), 10)
	case s.at < len(s.values):
		return s.values[s.at]
	}
	return ""
}

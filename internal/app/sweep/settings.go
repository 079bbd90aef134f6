package sweep

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// A merge has only the rows, so it cannot restore settings that a spreadsheet has changed. It finds them out.

const restoreAdvice = "a spreadsheet may have changed it, and the sweep's own command with --resume restores that"

var (
	// No rule is typed with a 0 before its number of states, and 2/3/4 comes back as 02/03/04 or 2/3/04.
	certainDate = regexp.MustCompile(`^\d\d?/\d\d?/0\d$`)
	// 2/13/21 comes back as 02/13/21, which is also a rule.
	possibleDate = regexp.MustCompile(`^(0[1-9]/[0-3]\d|[1-3]\d/0[1-9])/\d\d$`)
)

// checkSettings refuses the row that the reader gave last if a setting cannot be what the sweep wrote.
func (r *reader) checkSettings(row Row) error {
	if r.unreadable != nil {
		return fmt.Errorf("%w; %s", r.unreadable, restoreAdvice)
	}
	if text := r.ruleOf(row); certainDate.MatchString(text) {
		return r.Errorf("the rule %s is a date; %s", text, restoreAdvice)
	}
	return nil
}

func (r *reader) ruleOf(row Row) string {
	for i, name := range r.columns.Axes() {
		if name == Rule {
			return row[i]
		}
	}
	return ""
}

// grid learns a sweep's settings from its rows, in their order, and holds each row to those before it.
type grid struct {
	columns Columns
	digits  []digit // the slowest first, and the seed last
	rows    int64
}

// digit is a setting, which changes as a digit of a counter does.
type digit struct {
	column int
	values []string
	seen   map[string]bool
	// A seed is known by its distance from the first, since there may be millions.
	isSeed    bool
	firstSeed uint64

	at     int
	length int // 0 until it has come back to its first value
}

func (g *grid) begin(row Row) {
	seedColumn := len(g.columns.Axes())
	for column, value := range row[:seedColumn+1] {
		g.digits = append(g.digits, digit{column: column, values: []string{value}, seen: map[string]bool{value: true}})
	}
	seed := &g.digits[seedColumn]
	seed.isSeed = true
	seed.firstSeed, _ = strconv.ParseUint(row[seedColumn], 10, 64) // the reader has checked it
}

func (g *grid) add(row Row) error {
	g.rows++
	if g.rows == 1 {
		g.begin(row)
		return nil
	}
	advances := true
	for i := len(g.digits) - 1; i >= 0; i-- {
		d := &g.digits[i]
		if advances {
			g.findFastest(i, row)
			d.advance(row[d.column])
			advances = d.at == 0
		}
		repeatsFirstRow := advances && i == 0
		if repeatsFirstRow || d.value() != row[d.column] {
			return fmt.Errorf("the %s %.40q of run %d does not fit the runs before it; %s",
				g.columns[d.column], row[d.column], g.rows, restoreAdvice)
		}
	}
	return nil
}

// findFastest gives a place to the axis that is the next to change, since columns may have been moved.
func (g *grid) findFastest(place int, row Row) {
	if d := g.digits[place]; d.isSeed || d.at > 0 || d.length > 0 {
		return
	}
	changed := slices.IndexFunc(g.digits[:place+1], func(d digit) bool { return d.values[0] != row[d.column] })
	if changed >= 0 {
		g.digits[place], g.digits[changed] = g.digits[changed], g.digits[place]
	}
}

func (d *digit) advance(found string) {
	d.at++
	switch {
	case d.length > 0:
		d.at %= d.length
	case found == d.values[0]:
		d.length, d.at = d.at, 0
	case !d.isSeed && !d.seen[found]:
		d.values = append(d.values, found)
		d.seen[found] = true
	}
}

// value is what the setting should be, or empty if that is nothing seen so far.
func (d *digit) value() string {
	switch {
	case d.isSeed:
		return strconv.FormatUint(d.firstSeed+uint64(d.at), 10)
	case d.at < len(d.values):
		return d.values[d.at]
	}
	return ""
}

package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/patterns/internal/lines"
)

// SeveralError tells of a text or an archive with more than one pattern. ReadOptions.Pick
// takes one of them.
type SeveralError struct {
	// Choices describes each pattern in a line, in the order of their numbers.
	Choices []string
}

func (e *SeveralError) Error() string {
	var text strings.Builder
	text.WriteString(e.Unwrap().Error() + ":")
	for i, choice := range e.Choices {
		fmt.Fprintf(&text, "\n%4d  %s", i+1, choice)
	}
	return text.String()
}

// Unwrap returns the error without the list.
func (e *SeveralError) Unwrap() error {
	return remedy.PickPattern.For(fmt.Errorf("it holds %d patterns", len(e.Choices)))
}

func errNoSuchPick(pick, count int) error {
	if count == 1 {
		return fmt.Errorf("there is no pattern %d: it holds only one", pick)
	}
	return fmt.Errorf("there is no pattern %d: it holds %d", pick, count)
}

// certainty is how surely something is meant as a pattern. Only the surest that an input
// holds count, so that a name in a sentence does not compete with the RLE below it.
type certainty int

const (
	doubtful   certainty = iota + 1 // it may be an accident of prose
	incidental                      // it is in a document or a foreign picture in an archive
	sure
)

const mostPatterns = 100_000

var errTooManyPatterns = errors.New("it holds more than 100,000 patterns or files")

// candidates is the patterns of an input so far. Only the wanted one is built, and the others are skimmed.
type candidates struct {
	pick      int
	certainty certainty // of the surest
	choices   []string  // describes those that are that sure
	attempts  int       // counts them all
	// firstIsFile is whether the input opens with a whole pattern. That one is taken, as in Golly, whatever follows.
	firstIsFile bool

	unchecked []uncheckedChoice

	wanted *reader
	err    error // the wanted one's
}

// uncheckedChoice is a pattern whose rule table has not been looked for yet.
type uncheckedChoice struct {
	*reader
	index int
}

// mostUnchecked bounds the readers that are kept, and the tables that are compiled, only to word a list.
const mostUnchecked = 64

// wants reports whether the next pattern, if it has this certainty, is to be built. A surer one
// than any before it makes those drop out.
func (f *candidates) wants(c certainty) bool {
	if c > f.certainty {
		*f = candidates{pick: f.pick, certainty: c, attempts: f.attempts}
	}
	return c == f.certainty && len(f.choices)+1 == max(f.pick, 1)
}

// add takes in what a reader has made of a pattern, in an archive's entry or at a line.
func (f *candidates) add(c certainty, r *reader, entry string, line int, err error) {
	err = inEntry(entry, err)
	r.table.entry = entry
	f.attempts++
	if f.wants(c) {
		f.wanted, f.err = r, err
	}
	switch {
	case c != f.certainty:
	case err != nil:
		f.choices = append(f.choices, oneLine(err.Error()))
	default:
		if r.table.awaited && len(f.unchecked) < mostUnchecked {
			f.unchecked = append(f.unchecked, uncheckedChoice{r, len(f.choices)})
		}
		f.choices = append(f.choices, oneLine(r.summary(entry, line)))
	}
}

func inEntry(entry string, err error) error {
	if err == nil || entry == "" {
		return err
	}
	return fmt.Errorf("%s: %w", entry, err)
}

// checkTables has the list say which patterns lack their rule.
func (f *candidates) checkTables() {
	for _, choice := range f.unchecked {
		if err := choice.settleTable(); err != nil {
			f.choices[choice.index] = oneLine(err.Error())
			f.firstIsFile = f.firstIsFile && choice.index > 0
		}
	}
}

// settled reports whether nothing that follows could change the outcome.
func (f *candidates) settled() bool {
	return f.attempts > mostPatterns || (f.pick > 0 && f.certainty == sure && len(f.choices) >= f.pick)
}

// outcome returns the wanted pattern, if there is at least one.
func (f *candidates) outcome() (*reader, error) {
	several := f.pick == 0 && len(f.choices) > 1
	if several {
		f.checkTables()
	}
	switch {
	case f.attempts > mostPatterns && !f.firstIsFile:
		return nil, errTooManyPatterns
	case f.pick > len(f.choices):
		return nil, errNoSuchPick(f.pick, len(f.choices))
	case several && !f.firstIsFile:
		return nil, &SeveralError{f.choices}
	case several:
		f.wanted.Choices = f.choices
	}
	return f.wanted, f.err
}

// summary describes a pattern in the list of choices.
func (r *reader) summary(entry string, line int) string {
	ruleText := r.Rule.String()
	if r.table.awaited {
		ruleText = r.ruleBody + r.Rule.World.String()
	}
	facts := []string{lines.Excerpt(r.Name), r.statedSize, r.Format, lines.Excerpt(ruleText)}
	facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" })
	return cmp.Or(entry, fmt.Sprint("line ", line)) + ": " + strings.Join(facts, ", ")
}

package plot

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/rule"
)

// WriteCSV writes the whole series.
func (s *Series) WriteCSV(out io.Writer) error {
	csv := s.AppendHeader(nil)
	for _, sample := range s.Samples {
		csv = s.AppendRow(csv, sample)
	}
	_, err := out.Write(csv)
	return err
}

// hasParts is false under two states, and under History, whose marks are not counted.
func (s *Series) hasParts() bool { return s.Rule.States() > 2 && s.Rule.Family() != rule.History }

// StateColumns names the counts by state that a row has after its population, if it has any.
func (s *Series) StateColumns() (names []string) {
	if !s.hasParts() {
		return nil
	}
	uses := map[string]int{"generation": 1, "population": 1}
	for _, part := range s.Parts(0) {
		name := columnName(part.Name)
		names = append(names, name)
		uses[name]++
	}
	for i, name := range names {
		// A table may leave states without a name, or give several the same.
		if name == "" || uses[name] > 1 || strings.HasPrefix(name, "state_") {
			names[i] = fmt.Sprint("state_", i+1)
		}
	}
	return names
}

// columnName keeps the words of a name, so that a column needs no quotes.
func columnName(name string) string {
	isBetweenWords := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), isBetweenWords), "_")
}

// AppendHeader appends the first line of the series as CSV.
func (s *Series) AppendHeader(csv []byte) []byte {
	columns := append([]string{"generation", "population"}, s.StateColumns()...)
	return append(csv, strings.Join(columns, ",")+"\n"...)
}

// AppendRow appends a sample as a line of CSV.
func (s *Series) AppendRow(csv []byte, sample sim.Count) []byte {
	csv = fmt.Appendf(csv, "%d,%s", sample.Generation, sample.Population)
	if s.hasParts() {
		for _, cells := range sample.States {
			csv = fmt.Appendf(csv, ",%s", cells)
		}
	}
	return append(csv, '\n')
}

package sweep

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/lifegl/lifegl/internal/app/measure"
	"github.com/lifegl/lifegl/internal/app/shard"
	"github.com/lifegl/lifegl/internal/base/figures"
)

// reader gives a file's rows as a sweep wrote them, whatever a spreadsheet has done to their looks.
type reader struct {
	*shard.Reader
	columns   Columns
	added     []string // the titles of the columns that no sweep writes
	positions []int    // in the file, of the columns and then of the added ones; -1 for one that it lacks

	// The row that next gave last is this run of this search.
	run        int64
	search     shard.Search
	searchText string
	// badSetting is why a setting of that row could not be read, and was left as it is, or nil.
	badSetting error

	lostChecksums int64
}

// openReader sorts a file's columns into those of a sweep and those that someone has added. The plan is the
// one that the file should be of, or nil if that is not known.
func openReader(file shard.File, plan *Plan) (*reader, error) {
	csv, err := file.OpenCSV(Signature)
	if err != nil {
		return nil, err
	}
	r := &reader{Reader: csv}
	results := resultColumns(stateColumns, measure.All)
	if plan != nil {
		results = resultColumns(slices.Concat(plan.states, stateColumns), measure.All)
	}
	results = slices.DeleteFunc(results, func(name string) bool { return r.isNamesake(name, plan) })
	var added []string
	for i, name := range csv.Columns {
		switch {
		case name == "":
		case csv.Column(name) != i:
			r.Close()
			return nil, csv.Errorf("the column %.40q is there twice", name)
		case isAxis(name) && !r.isNamesake(name, plan):
			r.columns = append(r.columns, name)
		case !slices.Contains(results, name):
			added = append(added, csv.Titles[i])
		}
	}
	// The results go in the sweep's order, wherever they have been moved.
	for _, name := range results {
		if csv.Column(name) >= 0 && !slices.Contains(r.columns, name) {
			r.columns = append(r.columns, name)
		}
	}
	r.keepAdded(added)
	return r, nil
}

// isNamesake reports whether someone has added a column, and happens to have called it burnt, say, or wx. Files
// of a release that had no such column may have that. Without a plan, it shows in lying beyond the sweep's own.
func (r *reader) isNamesake(name string, plan *Plan) bool {
	switch {
	case measure.Named(name) == 0 && name != RedShare && !isWind(name) && !strings.HasPrefix(name, numberedPrefix):
		return false
	case plan != nil:
		return !slices.Contains(plan.Columns, name)
	}
	return r.Column(name) > r.Column(searchColumn)
}

// keepAdded makes each row end with the added columns of these titles.
func (r *reader) keepAdded(added []string) {
	r.added = added
	r.positions = nil
	for _, title := range slices.Concat(r.columns, added) {
		r.positions = append(r.positions, r.Column(strings.ToLower(title)))
	}
}

// warnOfLosses names the checksums and columns that are missing from the rows so far, or are left out.
func (r *reader) warnOfLosses(warn shard.Warn) {
	if r.lostChecksums > 0 {
		lost := figures.Count(r.lostChecksums, "checksum")
		warn(r.Name, lost+" lost and left empty: a spreadsheet rounds those that look like numbers")
	}
	if r.Column(checksumColumn) < 0 {
		warn(r.Name, "the column of checksums is missing")
	}
	headed := slices.DeleteFunc(slices.Clone(r.Columns), func(name string) bool { return name == "" })
	r.WarnOfOthers(headed, warn)
}

// next returns io.EOF after the last row. It leaves out a last row that was cut short, as by kill -9.
func (r *reader) next() (Row, error) {
	cells, err := r.Next()
	if err != nil {
		return nil, err
	}
	if text := cells[r.Column(searchColumn)]; text != r.searchText || text == "" {
		search, err := shard.ParseSearch(text)
		if err != nil {
			err = r.Errorf("%w", err) // before the next row changes the line's number
			if _, after := r.Next(); errors.Is(after, io.EOF) {
				return nil, io.EOF
			}
			return nil, err
		}
		r.search, r.searchText = search, text
	}
	row, err := r.tidyRow(cells)
	if err != nil {
		return nil, err
	}
	runCell := row[len(r.columns)-2]
	r.run = int64(number(runCell)) - 1
	if r.run < 0 || r.run >= r.search.Items || r.search.Items > MostRuns {
		return nil, r.Errorf("%s has no run %s", r.search, runCell)
	}
	return row, nil
}

func (r *reader) tidyRow(cells []string) (Row, error) {
	row := make(Row, len(r.positions))
	for i, position := range r.positions {
		if position >= 0 {
			row[i] = cells[position]
		}
	}
	r.badSetting = nil
	seed := len(r.columns.Axes()) // the last of the settings
	for i, name := range r.columns {
		tidy := tidyResult
		if i < seed {
			tidy = tidySetting
		}
		cell, err := tidy(name, row[i])
		if err != nil {
			err = r.Errorf("in the column %s, %w", name, err)
			if i > seed {
				return nil, err
			}
			r.badSetting = cmp.Or(r.badSetting, err)
			continue
		}
		if name == checksumColumn && cell == "" && row[i] != "" {
			r.lostChecksums++
		}
		row[i] = cell
	}
	return row, nil
}

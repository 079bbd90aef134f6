package patterns

// This file finds a pattern's rule table. The table may follow the cells, so those are first read under a
// stand-in rule, and are checked once the whole text has gone by.

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/lifegl/lifegl/patterns/internal/lines"
	"github.com/lifegl/lifegl/patterns/internal/posted"
	"github.com/lifegl/lifegl/rule"
)

// standInRule has every state that a table can have.
const standInRule = "/2/256"

// tableSearch is where a pattern's table may be, and what waits for it.
type tableSearch struct {
	inText  *posted.Tables // nil unless the pattern is in a text
	archive fs.FS          // the tables of its ZIP archive, if it is in one
	entry   string         // its name in that archive
	folder  string         // of its file, if it has one

	awaited      bool
	highestState int
	highestLine  int          // at which that state first occurs
	build        func() error // makes the cells, for a format that cannot without the rule
}

// tableFile is the name of a table's file, and then perhaps a world.
var tableFile = regexp.MustCompile(`(?i)^\s*(.+\.(?:rule|table|tree))\s*(:[^/\\]*)?$`)

// OverrideRule is r.Override for text that a user has typed. The text may also name a rule table, which is
// looked for in the folders and then in the usual ones, or be the path of a .rule, .table or .tree file.
func OverrideRule(r rule.Rule, text string, keepWorld bool, folders []string) (rule.Rule, error) {
	return overrideFrom(placesOf(folders), r, text, keepWorld)
}

func overrideFrom(places rule.Tables, r rule.Rule, text string, keepWorld bool) (rule.Rule, error) {
	m := tableFile.FindStringSubmatch(text)
	if m == nil {
		return places.Override(r, text, keepWorld)
	}
	table, err := rule.LoadTable(m[1])
	if err != nil {
		return rule.Rule{}, err
	}
	if keepWorld {
		table.World = r.World
	}
	return table.Override(m[2], true)
}

func placesOf(folders []string) (places rule.Tables) {
	for _, folder := range folders {
		places = append(places, rule.Folder(folder))
	}
	return places
}

// tablePlaces lists those that come before the usual folders. Line numbers in the text's tables are those of
// the whole text if numbered is set.
func (r *reader) tablePlaces(numbered bool) (places rule.Tables) {
	if r.table.inText != nil {
		places = append(places, rule.Place{Name: "the pattern's own text", Files: r.tablesInText(numbered)})
	}
	if r.table.archive != nil {
		places = append(places, rule.Place{Name: "its ZIP archive", Files: r.table.archive})
	}
	if r.table.folder != "" {
		places = append(places, rule.Folder(r.table.folder))
	}
	if r.options.RuleFolders != nil {
		places = append(places, placesOf(*r.options.RuleFolders)...)
	}
	return places
}

// tablesInText has, of each name, the first table after the pattern, or else the last before it.
func (r *reader) tablesInText(numbered bool) fs.FS {
	nearest := map[string]posted.Table{}
	for _, table := range r.table.inText.All {
		name := strings.ReplaceAll(table.Name, "/", "_") + ".rule"
		if earlier, found := nearest[name]; !found || earlier.Line < r.ruleLine {
			nearest[name] = table
		}
	}
	files := fstest.MapFS{}
	for name, table := range nearest {
		if numbered && r.mayName(table) {
			table.Text = strings.Repeat("\n", table.Line-1) + table.Text
		}
		files[name] = &fstest.MapFile{Data: []byte(table.Text)}
	}
	return files
}

// mayName reports whether the pattern's rule has the name of a table.
func (r *reader) mayName(table posted.Table) bool {
	return strings.EqualFold(strings.ReplaceAll(r.ruleBody, "/", "_"), strings.ReplaceAll(table.Name, "/", "_"))
}

// noteState lets a state pass until the table is known.
func (r *reader) noteState(state int) uint8 {
	if state > r.table.highestState {
		r.table.highestState, r.table.highestLine = state, r.Number
	}
	return uint8(state)
}

// settleTable replaces the stand-in rule, if there is one, once all tables of the text have been read.
func (r *reader) settleTable() error {
	if !r.table.awaited {
		return nil
	}
	return inEntry(r.table.entry, r.takeTable())
}

func (r *reader) takeTable() error {
	r.table.awaited = false
	if err := r.takeRule(r.tablePlaces(false)); err != nil {
		if r.table.inText != nil && slices.ContainsFunc(r.table.inText.All, r.mayName) {
			return cmp.Or(r.takeRule(r.tablePlaces(true)), err)
		}
		return err
	}
	if _, err := r.ruleState(r.table.highestState); err != nil {
		return lines.ErrorAt(r.table.highestLine, err)
	}
	if r.table.build != nil {
		return r.table.build()
	}
	return nil
}

// warnOfUnusedTable tells of a table that counts for nothing, as one does that has a name that lifegl knows.
func (r *reader) warnOfUnusedTable() {
	if r.table.inText == nil || len(r.table.inText.All) == 0 || r.Rule.TableText() != "" {
		return
	}
	tables := r.table.inText.All
	if i := slices.IndexFunc(tables, r.mayName); i >= 0 {
		const format = "the rule table at line %d is not used, because lifegl has its own %s"
		r.Warn(fmt.Sprintf(format, tables[i].Line, lines.Excerpt(r.ruleBody)))
	} else if tables[0].HasTransitions && r.start.Opens && r.Choices == nil && r.options.Pick == 0 {
		r.Warn(fmt.Sprintf("the rule table from line %d on is not kept", tables[0].Line))
	}
}

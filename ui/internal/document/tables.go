package document

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Tables is where a window finds rule tables, besides the usual places. Its tabs share it.
type Tables struct {
	// Folders are those of --rules.
	Folders []string
	// copies is a temporary folder, or empty until one is needed. It has each table that was opened under the
	// table's own name, whatever its file was called.
	copies string
}

// keep makes a table findable by its name, and returns the file that has it.
func (t *Tables) keep(table rule.Rule) (path string, err error) {
	if t.copies == "" {
		t.copies, err = os.MkdirTemp("", "lifegl-opened-rules-")
	}
	if err == nil {
		path = filepath.Join(t.copies, strings.ReplaceAll(table.Body(), "/", "_")+".rule")
		err = os.WriteFile(path, []byte(table.TableText()), 0o600)
	}
	if err != nil {
		return "", fmt.Errorf("%s cannot be kept for other patterns: %w", table.Body(), err)
	}
	return path, nil
}

// Close forgets the tables that were opened.
func (t *Tables) Close() error { return os.RemoveAll(t.copies) }

// ruleFolders has the tables that were opened first, and the open file's folder last.
func (d *Document) ruleFolders() []string {
	folders := slices.Concat([]string{d.Tables.copies}, d.Tables.Folders, []string{d.Folder})
	return slices.DeleteFunc(folders, func(folder string) bool { return folder == "" })
}

// ReadOptions is how the window reads any pattern.
func (d *Document) ReadOptions() patterns.ReadOptions {
	return patterns.ReadOptions{MaxMemory: d.MaxMemory, History: true, RuleFolders: new(d.ruleFolders())}
}

// typedRule is the last text that OverrideRule has read. A field asks in every frame, and a table is slow to read.
type typedRule struct {
	base   rule.Rule
	text   string
	result rule.Rule
	err    error
}

// OverrideRule returns a rule as a typed text changes it. The name of the world's own table always means that
// table, which may have come inside a pattern.
func (d *Document) OverrideRule(base rule.Rule, text string) (rule.Rule, error) {
	name, _, _ := strings.Cut(text, ":")
	own := d.Rule()
	if own.TableText() != "" && strings.TrimSpace(name) == own.Body() {
		own.World = base.World
		return own.Override(strings.Repeat(" ", len(name))+text[len(name):], true) // A mistake keeps its place.
	}
	last := &d.typed
	if last.base != base || last.text != text {
		*last = typedRule{base: base, text: text}
		last.result, last.err = patterns.OverrideRule(base, text, true, d.ruleFolders())
	}
	return d.typed.result, d.typed.err
}

// ruleOption is the world's rule as ReadOptions.Rule takes it, without its edges.
func (d *Document) ruleOption() string {
	if d.Rule().TableText() != "" {
		if path, err := d.Tables.keep(d.Rule()); err == nil { // Otherwise its name may still find it.
			return path
		}
	}
	return d.Rule().Body()
}

func isTableFile(path string) bool {
	return slices.Contains([]string{".rule", ".table", ".tree"}, strings.ToLower(filepath.Ext(path)))
}

var errNeedsEdges = errors.New("choose Torus or Box under More, and open it again")

// openTable makes a file's table the world's rule.
func (d *Document) openTable(path string) {
	table, err := rule.LoadTable(path)
	if !d.Notices.Report(err) {
		return
	}
	d.Dialogs.Close()
	d.noteRecent(Resolve("", path))
	d.typed = typedRule{}
	_, notKept := d.Tables.keep(table)
	table.World = d.Rule().World
	if table.FillsEmptySpace() && !table.World.Finite() {
		d.Notices.Report(fmt.Errorf("the table %s fills empty space: %w", table.Body(), errNeedsEdges))
		return
	}
	d.Notices.Tell("The rule is now " + table.Body() + ".")
	d.UseRule(table)
	d.Notices.Report(notKept)
}

// Package ruletable reads the files in which Golly keeps rules: tables of transitions, trees, colours and names.
package ruletable

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// MostBytes is the longest file that is read.
const MostBytes = 32 << 20

// Clean returns a file's text with plain line ends, and without a byte order mark.
func Clean(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
}

// section is a part of a file.
type section struct {
	name, rest string // of its first line, such as "RULE" and "WireWorld"
	text       string // after that line
	line       int    // the number of that line
}

// sectionsOf begins with the text before the first section, which has no name.
func sectionsOf(text string) []section {
	sections, from, at, number := []section{{}}, 0, 0, 0
	for line := range strings.Lines(text) {
		number++
		if head := strings.TrimSpace(line); len(head) > 1 && line[0] == '@' && head[1] >= 'A' && head[1] <= 'Z' {
			sections[len(sections)-1].text = text[from:at]
			name := strings.Fields(head)[0]
			rest := strings.TrimSpace(head[len(name):])
			sections = append(sections, section{name: name[1:], rest: rest, line: number})
			from = at + len(line)
		}
		at += len(line)
	}
	sections[len(sections)-1].text = text[from:]
	return sections
}

func find(text string, names ...string) (section, bool) {
	for _, s := range sectionsOf(text) {
		if slices.Contains(names, s.name) {
			return s, true
		}
	}
	return section{}, false
}

// Section returns the text of a file's first section of that name, such as "ICONS", or "".
func Section(text, name string) string {
	s, _ := find(text, name)
	return s.text
}

// Name returns the name on a file's @RULE line, or "".
func Name(text string) string {
	s, _ := find(text, "RULE")
	name, _, _ := strings.Cut(s.rest, " ")
	return name
}

// lines yields those that have more than a comment, with their numbers.
func (s section) lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := s.line
		for line := range strings.Lines(s.text) {
			number++
			line, _, _ = strings.Cut(line, "#")
			line = strings.TrimSpace(line)
			if line != "" && !yield(number, line) {
				return
			}
		}
	}
}

func errorAt(line int, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", line, err)
}

// excerpt keeps a message short.
func excerpt(text string) string { return text[:min(len(text), 40)] }

// transitionsOf returns the section that says what cells do. In a .table or a .tree file that is all the text.
func transitionsOf(text string) (s section, found bool) {
	s, found = find(text, "TABLE", "TREE")
	if found || len(sectionsOf(text)) > 1 {
		return s, found
	}
	s = section{name: "TABLE", text: text}
	for _, line := range s.lines() {
		if strings.HasPrefix(line, "num_") {
			s.name = "TREE"
		}
		break
	}
	return s, true
}

// Read returns the transitions of a clean .rule, .table or .tree file.
func Read(text string) (*automaton.Tree, error) {
	switch s, found := transitionsOf(text); {
	case !found:
		return nil, errors.New("there is no @TABLE or @TREE section, so it does not say what its cells do")
	case s.name == "TREE":
		return readTree(s)
	default:
		return readTable(s)
	}
}

// Whole returns such a file as a .rule file that begins with that name.
func Whole(name, text string) string {
	if s, found := transitionsOf(text); found && s.line == 0 {
		text = "@" + s.name + "\n" + text
	}
	var whole strings.Builder
	whole.WriteString("@RULE " + name + "\n" + Section(text, "RULE"))
	for _, s := range sectionsOf(text)[1:] {
		if s.name != "RULE" {
			endLine(&whole)
			whole.WriteString("@" + s.name + "\n" + s.text)
		}
	}
	endLine(&whole)
	return whole.String()
}

func endLine(text *strings.Builder) {
	if !strings.HasSuffix(text.String(), "\n") {
		text.WriteByte('\n')
	}
}

// WithShared adds to a whole file the colours, names and icons of another that it lacks.
func WithShared(text, shared string) string {
	for _, name := range []string{"COLORS", "NAMES", "ICONS"} {
		_, has := find(text, name)
		if s, found := find(shared, name); found && !has {
			text += "@" + name + "\n" + strings.TrimSuffix(s.text, "\n") + "\n"
		}
	}
	return text
}

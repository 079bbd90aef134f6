package patterns

import (
	"bytes"
	"fmt"
	"slices"
)

// afterword collects the text after the end of a pattern in an RLE file, which is that pattern's notes.
type afterword struct {
	of    *reader
	lines []afterLine
	bytes int
	// ended is set once a line has shown that no later one is a note.
	ended bool
	table int // the line at which a rule table starts, or 0
}

type afterLine struct {
	text   string
	number int
}

// startAfterword begins just after the ! on the current line. From then on it is given each line that is read.
func (l *lines) startAfterword(r *reader) {
	a, rest := &afterword{of: r}, l.line
	rest.written = l.text
	if _, typed, found := bytes.Cut(l.written, []byte("!")); found {
		rest.written = bytes.TrimLeftFunc(typed, isPadding)
	}
	a.add(rest)
	for _, ahead := range l.queue {
		a.add(ahead)
	}
	l.afterword = a
}

func (a *afterword) add(l line) {
	isRepeat := len(a.lines) > 0 && a.lines[len(a.lines)-1].number == l.number
	switch {
	case a.ended || isRepeat:
	case tableHeading.Match(l.start()):
		a.ended, a.table = true, l.number
	case l.isBinary():
		a.ended = true
	default:
		text := string(l.written[:min(len(l.written), mostCommentBytes)])
		a.lines = append(a.lines, afterLine{text, l.number})
		a.bytes += commentCost(text)
		a.ended = a.bytes > mostCommentBytes
	}
}

// endBefore leaves out a pattern that starts at a line, and the notes that lead up to it.
func (a *afterword) endBefore(number int) {
	a.lines = slices.DeleteFunc(a.lines, func(l afterLine) bool { return l.number >= number })
	a.trimEnd(func(text string) bool { return text == "" || text[0] == '#' || text[0] == '!' })
	if a.table > number {
		a.table = 0
	}
}

func (a *afterword) trimEnd(unwanted func(text string) bool) {
	for len(a.lines) > 0 && unwanted(a.lines[len(a.lines)-1].text) {
		a.lines = a.lines[:len(a.lines)-1]
	}
}

// finishAfterword adds the lines to the pattern's comments, without the blank ones around them.
func (l *lines) finishAfterword() {
	a := l.afterword
	l.afterword = nil
	a.trimEnd(func(text string) bool { return text == "" })
	begun := false
	for _, note := range a.lines {
		begun = begun || note.text != ""
		if begun {
			a.of.addComment(withoutCommentMark(note.text))
		}
	}
	if a.table > 0 {
		a.of.warn(fmt.Sprintf("the rule table from line %d on is not kept", a.table))
	}
}

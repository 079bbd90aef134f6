// Package lines reads the text of a pattern a line at a time. It takes any line ends, UTF-8 and
// UTF-16, undoes what editors do to characters, and lets a parser look ahead.
package lines

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

// Line is a line of text, or a piece that markup sets apart within one.
type Line struct {
	Text []byte // without the spaces around it
	// Written is the line as it stands in the input, less the spaces at its end. A piece has none.
	Written []byte
	// Raw is every byte of the line. Only the lines that an Aside asks for have it.
	Raw    []byte
	Indent int // how many bytes were trimmed from its start
	Number int
	// Fence is set if it stands for a mark that opens or closes a block of code. It then has no text.
	Fence bool
}

// New returns a line with the spaces trimmed from its text.
func New(text []byte, number int) Line {
	if n := len(text); n > 0 && isVisibleASCII(text[0]) && isVisibleASCII(text[n-1]) {
		return Line{Text: text, Number: number}
	}
	trimmed := TrimLeft(text)
	return Line{Text: bytes.TrimRightFunc(trimmed, isPadding), Indent: len(text) - len(trimmed), Number: number}
}

// NewPlain is New for text that is first made Plain. A note stays as its author wrote it.
func NewPlain(text []byte, number int) Line {
	if l := New(text, number); l.IsNote() {
		return l
	}
	return New(Plain(text), number)
}

func isVisibleASCII(c byte) bool { return c > ' ' && c < utf8.RuneSelf }

// IsNote reports whether the line starts with # or !, as the names, comments and settings of all formats do.
func (l Line) IsNote() bool { return len(l.Text) > 0 && (l.Text[0] == '#' || l.Text[0] == '!') }

// Clone returns a line that stays valid when the scanner moves on.
func (l Line) Clone() Line {
	l.Text, l.Written, l.Raw = bytes.Clone(l.Text), bytes.Clone(l.Written), bytes.Clone(l.Raw)
	return l
}

// Head is as much of the text as it takes to tell what the line is.
func (l Line) Head() []byte { return l.Text[:min(len(l.Text), 4096)] }

// ErrorAt puts a line's number before an error, if there are both.
func ErrorAt(number int, err error) error {
	if err == nil || number == 0 {
		return err
	}
	return fmt.Errorf("line %d: %w", number, err)
}

package patterns

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	unicodetext "golang.org/x/text/encoding/unicode"
)

const (
	bufferSize  = 1 << 16
	longestLine = 128 << 20
)

// lines reads text a line at a time, whatever its encoding and line ends.
type lines struct {
	in     *bufio.Reader
	text   []byte // the current line, trimmed; valid until next
	indent int    // the bytes trimmed from its start
	number int
	err    error

	// adjacent is whether two lines in a row had text, and filled counts such lines.
	adjacent bool
	filled   int
	raw      []byte
}

func newLines(in *bufio.Reader) *lines {
	start, _ := in.Peek(2) // an error comes again at the next read
	order := unicodetext.LittleEndian
	switch {
	case len(start) < 2:
		return &lines{in: in}
	case string(start) == "\xfe\xff" || start[0] == 0:
		order = unicodetext.BigEndian
	case string(start) != "\xff\xfe" && start[1] != 0:
		return &lines{in: in}
	}
	decoded := unicodetext.UTF16(order, unicodetext.UseBOM).NewDecoder().Reader(in)
	return &lines{in: bufio.NewReaderSize(decoded, bufferSize)}
}

// next moves to the next line. It returns false at the end, or with err set.
func (l *lines) next() bool {
	afterText := len(l.text) > 0
	l.raw, l.text = l.raw[:0], nil
	if l.err != nil || !l.read() {
		return false
	}
	l.number++
	l.text = bytes.TrimLeftFunc(l.raw, isPadding)
	l.indent = len(l.raw) - len(l.text)
	if l.text = bytes.TrimRightFunc(l.text, isPadding); len(l.text) > 0 {
		l.filled++
		l.adjacent = l.adjacent || afterText
	}
	return true
}

func (l *lines) read() bool {
	for len(l.raw) <= longestLine {
		if _, err := l.in.Peek(1); err != nil {
			if err != io.EOF {
				l.err = err
			}
			return l.err == nil && len(l.raw) > 0
		}
		buffered, _ := l.in.Peek(l.in.Buffered())
		end := 0
		for end < len(buffered) && buffered[end] != '\n' && buffered[end] != '\r' {
			end++
		}
		l.raw = append(l.raw, buffered[:end]...)
		_, _ = l.in.Discard(end) // buffered, so it cannot fail
		if end < len(buffered) {
			l.skipLineEnd()
			return true
		}
	}
	l.err = errors.New("a line is longer than 128 MiB")
	return false
}

// skipLineEnd takes CR CR LF, which converting a file twice leaves, as one end.
func (l *lines) skipLineEnd() {
	length := 1
	if first, _ := l.in.Peek(1); first[0] == '\r' {
		ahead, _ := l.in.Peek(3)
		for _, end := range []string{"\r\n", "\r\r\n"} {
			if bytes.HasPrefix(ahead, []byte(end)) {
				length = len(end)
			}
		}
	}
	_, _ = l.in.Discard(length)
}

// ahead returns the start of what follows the current line.
func (l *lines) ahead() []byte {
	text, _ := l.in.Peek(4096)
	return text
}

// isPadding covers spaces, a byte-order mark and the end-of-file mark of DOS.
func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == 0x1a }

// legible decodes a comment, which old files have in a Windows code page.
func legible(text []byte) string {
	if !utf8.Valid(text) {
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text) // every byte decodes
	}
	return string(text)
}

// cutPrefixFold is strings.CutPrefix in any letter case, and trims the rest.
func cutPrefixFold(text, prefix string) (string, bool) {
	if len(text) < len(prefix) || !strings.EqualFold(text[:len(prefix)], prefix) {
		return text, false
	}
	return strings.TrimSpace(text[len(prefix):]), true
}

// excerpt shortens text for a message.
func excerpt(text string) string {
	if len(text) > 40 {
		return strings.ToValidUTF8(text[:40], "") + "..."
	}
	return text
}

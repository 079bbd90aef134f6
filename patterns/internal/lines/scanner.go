package lines

import (
	"bufio"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Scanner moves through a text, and can look ahead.
type Scanner struct {
	Line      // the current one, whose text is valid until Next
	Count int // how many lines and pieces have been current
	// LinesRead is how many lines have been taken from the input, those that were looked ahead at included.
	LinesRead int
	// Err is what ended the text early, if anything did.
	Err error

	held  bool
	queue []Line // the lines that have been read and are not yet current
	split func(Line) []Line
	watch func(Line)
	aside Aside
	left  []Line // those that the aside has read and given back

	// filled counts the lines with text, and adjacent is whether two of them came in a row.
	filled   int
	adjacent bool

	in  *bufio.Reader
	raw []byte
}

// Aside takes whole stretches out of a text, before anything else sees them.
type Aside interface {
	// Starts reports whether a stretch starts at a line.
	Starts(line Line) bool
	// Take reads on from that line, and returns copies of the lines that stay in the text. Its error ends the text.
	Take(first Line, next func() (Line, bool)) (left []Line, err error)
}

// SetAside applies to the lines that have not been read yet.
func (s *Scanner) SetAside(aside Aside) { s.aside = aside }

// NewScanner reads UTF-8, or what a byte-order mark announces.
func NewScanner(in io.Reader) *Scanner {
	decoded := transform.NewReader(in, unicode.BOMOverride(transform.Nop))
	return &Scanner{in: bufio.NewReaderSize(decoded, 1<<16)}
}

// Next moves to the next line. It returns false at the end, or with Err set.
func (s *Scanner) Next() bool {
	if s.held {
		s.held = false
		return true
	}
	afterText := len(s.Text) > 0
	if len(s.queue) == 0 {
		if !s.read(&s.Line) {
			s.Line = Line{Number: s.LinesRead}
			return false
		}
		if s.split != nil {
			s.queue = s.split(s.Line)
		}
	}
	if len(s.queue) > 0 {
		s.Line, s.queue = s.queue[0], s.queue[1:]
	}
	s.Count++
	if len(s.Text) > 0 {
		s.filled++
		s.adjacent = s.adjacent || afterText
	}
	return true
}

// Hold makes Next stay at the current line once, with its text from the given byte on.
func (s *Scanner) Hold(from int) {
	s.Text = TrimLeft(s.Text[from:])
	s.held = true
}

// Held reports whether Next will stay at the current line.
func (s *Scanner) Held() bool { return s.held }

// Replace makes Next go through the given lines in place of the current one.
func (s *Scanner) Replace(with ...Line) {
	s.queue = append(with, s.queue...)
	s.Text, s.held = nil, false
}

// Peek returns the line that is i after the current one. Past the end, that is an empty one and false.
func (s *Scanner) Peek(i int) (ahead Line, ok bool) {
	for len(s.queue) < i {
		s.raw = nil // earlier lines still use the buffer
		if !s.read(&ahead) {
			return Line{}, false
		}
		s.enqueue(ahead)
	}
	if i == 0 {
		return s.Line, true
	}
	return s.queue[i-1], true
}

// PeekText is Peek for the first line with text from i on. It returns an empty line if none is near.
func (s *Scanner) PeekText(i int) (ahead Line) {
	const near = 16
	for end := i + near; i < end && len(ahead.Text) == 0; i++ {
		ahead, _ = s.Peek(i)
	}
	return ahead
}

func (s *Scanner) enqueue(ahead Line) {
	var pieces []Line
	if s.split != nil {
		pieces = s.split(ahead)
	}
	if pieces == nil {
		pieces = []Line{ahead}
	}
	s.queue = append(s.queue, pieces...)
}

// StartSection leaves the current line behind, unless it is held, and has DoubleSpaced count afresh.
// From the first call on, each line is replaced by the pieces that split makes of it, unless those are nil.
func (s *Scanner) StartSection(split func(Line) []Line) {
	s.filled, s.adjacent = 0, false
	if s.split == nil {
		if s.held {
			s.Replace(s.Line)
		}
		waiting := s.queue
		s.queue, s.split = nil, split
		for _, ahead := range waiting {
			s.enqueue(ahead)
		}
	}
	if !s.held {
		s.Text = nil
	}
}

// InFirstSection reports whether StartSection has not been called yet.
func (s *Scanner) InFirstSection() bool { return s.split == nil }

// DoubleSpaced reports whether the section has had at least three lines with text, and no two in a row.
func (s *Scanner) DoubleSpaced() bool { return !s.adjacent && s.filled > 2 }

// Watch shows each line after the current one to see, until StopWatching. A line that is still to
// be read is shown as soon as it is, and before it is split.
func (s *Scanner) Watch(see func(Line)) {
	for _, ahead := range s.queue {
		see(ahead)
	}
	s.watch = see
}

// StopWatching ends Watch.
func (s *Scanner) StopWatching() { s.watch = nil }

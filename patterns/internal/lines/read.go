package lines

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"unicode/utf8"
)

const longestLine = 128 << 20

// ErrTooLong is a Scanner's Err at a line that it will not hold in memory.
var ErrTooLong = errors.New("a line is longer than 128 MiB")

// byteKind lets one look at each byte both find a line's end and spare plain ASCII any more work.
type byteKind uint8

const (
	lineEnd byteKind = 1 << iota
	unusual
)

var byteKinds = func() [256]byteKind {
	kinds := [256]byteKind{0: unusual, '\n': lineEnd, '\r': lineEnd}
	for c := utf8.RuneSelf; c < len(kinds); c++ {
		kinds[c] = unusual
	}
	return kinds
}()

// read takes the next line that is not set aside, if there is one.
func (s *Scanner) read(into *Line) bool {
	if len(s.left) == 0 {
		if !s.readLine(into) {
			return false
		}
		if s.aside != nil && s.aside.Starts(*into) && !s.takeAside(*into) {
			return false
		}
	}
	if len(s.left) > 0 {
		*into, s.left = s.left[0], s.left[1:]
	}
	if s.watch != nil {
		s.watch(*into)
	}
	return true
}

// takeAside reports whether the text goes on after the stretch.
func (s *Scanner) takeAside(first Line) bool {
	left, err := s.aside.Take(first, func() (line Line, ok bool) {
		ok = s.readLine(&line)
		line.Raw = withoutLoneZeros(s.raw)
		return line, ok
	})
	s.left, s.Err = left, cmp.Or(s.Err, err)
	return len(left) > 0
}

// readLine takes the next line from the input, if there is one.
func (s *Scanner) readLine(into *Line) bool {
	met, ok := s.readRaw()
	if !ok {
		return false
	}
	s.LinesRead++
	written := s.raw
	if met&unusual == 0 {
		*into = New(written, s.LinesRead)
	} else {
		written = bytes.ToValidUTF8(withoutLoneZeros(written), []byte("\ufffd"))
		*into = NewPlain(written, s.LinesRead)
	}
	into.Written = bytes.TrimRightFunc(written, isPadding)
	return true
}

// readRaw puts the bytes of the next line into s.raw, and returns the kinds that it met.
func (s *Scanner) readRaw() (met byteKind, ok bool) {
	s.raw = s.raw[:0]
	for s.Err == nil {
		if len(s.raw) > longestLine {
			s.Err = ErrTooLong
			break
		}
		_, err := s.in.Peek(1)
		if err == io.EOF {
			return met, len(s.raw) > 0
		}
		s.Err = err
		buffered, _ := s.in.Peek(s.in.Buffered())
		for end, c := range buffered {
			met |= byteKinds[c]
			if met&lineEnd != 0 {
				s.raw = append(s.raw, buffered[:end]...)
				_, _ = s.in.Discard(end + 1) // these bytes are buffered, so it cannot fail
				if c == '\r' {
					s.skipAfterReturn()
				}
				return met, true
			}
		}
		s.raw = append(s.raw, buffered...)
		_, _ = s.in.Discard(len(buffered))
	}
	return met, false
}

// skipAfterReturn skips the rest of a line end that starts with CR. Converting a file twice leaves
// CR CR LF, and UTF-16 without a byte-order mark has a zero beside each character.
func (s *Scanner) skipAfterReturn() {
	ahead, _ := s.in.Peek(4)
	for _, rest := range []string{"\n", "\r\n", "\x00\n", "\x00\r\x00\n"} {
		if bytes.HasPrefix(ahead, []byte(rest)) {
			_, _ = s.in.Discard(len(rest))
			return
		}
	}
}

// withoutLoneZeros drops the invisible zero that stands beside each letter of text from some
// Windows programs. Zeros in a row are damage, and stay.
func withoutLoneZeros(text []byte) []byte {
	if bytes.Contains(text, []byte{0, 0}) {
		return text
	}
	return bytes.ReplaceAll(text, []byte{0}, nil)
}

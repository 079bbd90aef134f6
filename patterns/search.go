package patterns

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/lifegl/lifegl/rule"
)

// mostProse is how much other text is looked through for patterns. A line counts as at
// least shortestProse, since looking at it takes time whatever its length.
const mostProse, shortestProse = 8 << 20, 80

// search goes once through an input, and through what is packed in it, for its patterns.
type search struct {
	finds
	options ReadOptions
	reader  *reader // the one at work
	entry   string  // of the archive, if one is being read
	nothing error   // what to say if there is no pattern

	prose            int
	unpacked, earned int64
}

func (s *search) run(in io.Reader) (*File, error) {
	if s.options.Pick < 0 {
		return nil, fmt.Errorf("there is no pattern %d: they are numbered from 1", s.options.Pick)
	}
	s.pick, s.reader = s.options.Pick, newReader(s.options)
	s.options = s.reader.options
	if err := s.decode(in, true); err != nil {
		return nil, err
	}
	gaveUp := s.prose > mostProse && !s.leads
	if len(s.choices) == 0 && gaveUp {
		return nil, fmt.Errorf("%w, and no pattern follows within 8 MiB or 100,000 lines", s.nothing)
	} else if len(s.choices) == 0 {
		return nil, s.nothing
	}
	r, err := s.outcome()
	if err != nil {
		return nil, err
	}
	if gaveUp {
		r.warn("after 8 MiB or 100,000 lines of other text, the rest was not searched for more patterns")
	}
	return &r.File, r.finish()
}

// decode tells the kinds of data apart. Its error ends the search, whatever has been found.
func (s *search) decode(in io.Reader, mayBeGzip bool) error {
	buffered := bufio.NewReaderSize(in, bufferSize)
	magic, _ := buffered.Peek(len(pngMagic))
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")) && mayBeGzip:
		return s.decodeGzip(buffered)
	case isZip(magic) && s.entry == "":
		return s.decodeZip(in, buffered)
	case string(magic) == pngMagic:
		s.decodePNG(buffered)
		return nil
	}
	return s.decodeText(newLines(buffered))
}

func (s *search) decodePNG(in *bufio.Reader) {
	start, _ := in.Peek(bufferSize)
	c := sure
	if s.entry != "" && !bytes.Contains(start, []byte(pngNotes)) {
		c = incidental // such as a screenshot
	}
	s.reader = newReader(s.options)
	s.reader.skimming = !s.wants(c)
	s.add(c, s.reader, s.entry, 0, s.reader.readPNG(in))
}

func (s *search) decodeText(text *lines) error {
	k, ceiling := &seeker{lines: text, opening: true, prose: &s.prose}, sure
	isPatternFile := false
	for first := true; !s.settled() || text.afterword != nil; first = false {
		r := newReader(s.options)
		r.lines, s.reader = text, r
		found, ok := k.seek(r)
		if !ok {
			s.nothing = cmp.Or(s.nothing, k.nothing())
			break
		}
		opens := k.opening && found.certainty == sure
		if first && !opens && s.entry != "" {
			ceiling = incidental
		}
		c, number, start := min(found.certainty, ceiling), text.number, text.taken
		if c == sure && text.afterword != nil {
			text.afterword.endBefore(number)
			text.finishAfterword()
			if s.settled() {
				break
			}
		}
		r.skimming = !s.wants(c)
		err := found.read()
		if text.err != nil && !s.leads {
			break
		}
		if opens && s.entry == "" && s.pick <= 1 && err != nil && !isAboutRule(err) {
			return err
		}
		s.add(c, r, s.entry, number, err)
		isWhole := err == nil && r.ended
		isPatternFile = isPatternFile || (opens && r.ended)
		s.leads = s.leads || (opens && isWhole && s.entry == "")
		if isPatternFile && isWhole && !r.skimming && r.Format == "rle" {
			text.startAfterword(r)
		}
		k.moveOn(r, found, start, err)
	}
	if a := text.afterword; a != nil {
		if !a.ended && (s.prose > mostProse || errors.Is(text.err, errLongLine)) {
			a.of.warn(fmt.Sprintf("the text after line %d is not kept", text.rawCount))
		}
		text.finishAfterword()
	}
	if errors.Is(text.err, errLongLine) && s.leads {
		return nil
	}
	// A broken stream also explains whatever a parser made of it.
	return text.err
}

// isAboutRule tells the errors that leave no doubt where a pattern ends.
func isAboutRule(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.As(err, new(*rule.Error))
}

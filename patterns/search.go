package patterns

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/lifegl/lifegl/patterns/internal/lines"
	"github.com/lifegl/lifegl/patterns/internal/posted"
	"github.com/lifegl/lifegl/rule"
)

const bufferSize = 1 << 16

// search goes once through an input, and through what is packed in it, for its patterns.
type search struct {
	candidates
	options ReadOptions
	reader  *reader       // the one at work
	entry   string        // of the archive, if one is being read
	folder  string        // of the input, if it is a file
	archive archiveTables // nil unless the input is one
	path    string        // the entry's, as the archive has it
	errNone error         // what to say if there is no pattern

	prose posted.Prose
	// unpacked counts the bytes out of gzip and ZIP. extraAllowance is how many more the cells found so far justify.
	unpacked, extraAllowance int64
}

// searchInput returns the reader of the pattern that the options want.
func searchInput(in io.Reader, folder string, options ReadOptions) (*reader, error) {
	if options.Pick < 0 {
		return nil, fmt.Errorf("there is no pattern %d: they are numbered from 1", options.Pick)
	}
	first := newReader(options)
	s := &search{candidates: candidates{pick: options.Pick}, options: first.options, reader: first, folder: folder}
	if err := s.decode(in, true); err != nil {
		return nil, err
	}
	gaveUp := s.prose.TooMuch() && !s.firstIsFile
	if len(s.choices) == 0 {
		if gaveUp {
			return nil, fmt.Errorf("%w, and no pattern follows within 8 MiB or 100,000 lines", s.errNone)
		}
		return nil, s.errNone
	}
	r, err := s.outcome()
	if err != nil {
		return nil, err
	}
	if gaveUp {
		r.Warn("after 8 MiB or 100,000 lines of other text, the rest was not searched for more patterns")
	}
	return r, r.finish()
}

// nextReader starts on another pattern.
func (s *search) nextReader() *reader {
	s.reader = newReader(s.options)
	s.reader.table.folder = s.folder
	if s.archive != nil {
		s.reader.table.archive = s.archive.near(s.path)
	}
	return s.reader
}

// decode tells the kinds of data apart. Its error ends the search, whatever has been found.
func (s *search) decode(in io.Reader, mayBeGzip bool) error {
	buffered := bufio.NewReaderSize(in, bufferSize)
	magic, _ := buffered.Peek(longestMagic)
	picture := pictureFormatOf(magic)
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")) && mayBeGzip:
		return s.decodeGzip(buffered)
	case isZip(magic) && s.entry == "":
		return s.decodeZip(in, buffered)
	case picture != nil:
		s.decodePicture(picture, buffered)
		return nil
	case otherPictures.Match(magic) && s.entry == "":
		return errOtherPicture
	case bytes.HasPrefix(magic, []byte(npyMagic)):
		s.nextReader().skimming = !s.wants(sure)
		s.add(sure, s.reader, s.entry, 0, s.reader.readNPY(buffered))
		return nil
	}
	return s.decodeText(lines.NewScanner(buffered))
}

func (s *search) decodePicture(f *pictureFormat, in *bufio.Reader) {
	start, _ := in.Peek(bufferSize)
	c := sure
	switch {
	case s.entry != "" && f != pngFormat:
		c = doubtful // so that it does not compete with a pattern in the document that it illustrates
	case s.entry != "" && !bytes.Contains(start, []byte(pngNotes)):
		c = incidental // such as a screenshot
	}
	s.nextReader().skimming = !s.wants(c)
	err := s.reader.readPixelFile(f, in)
	s.add(c, s.reader, s.entry, 0, err)
}

// decodeText parses each pattern of a text in turn, until no later one could matter.
func (s *search) decodeText(in *lines.Scanner) error {
	finder := posted.NewFinder(in, &s.prose)
	defer finder.Close()
	isDone := func() bool { return s.settled() && !finder.InAfterword() }
	// A pattern file opens with a pattern, and one that is whole also marks where that ends.
	var isPatternFile, isWholeFile bool
	for !isDone() {
		r := s.nextReader()
		r.Scanner, r.table.inText = in, finder.Tables()
		start, errNone := finder.Find(r)
		s.errNone = cmp.Or(s.errNone, errNone)
		if errNone != nil || isDone() {
			break
		}
		isPatternFile = isPatternFile || start.Opens
		c := s.certaintyOf(start, isPatternFile)
		r.skimming = !s.wants(c)
		line := in.Number
		err := r.parse(start)
		if in.Err != nil && !s.firstIsFile {
			break
		}
		opensInput := start.Opens && s.entry == ""
		if opensInput && s.pick <= 1 && err != nil && !isAboutRule(err) {
			return err
		}
		s.add(c, r, s.entry, line, err)
		isWhole := err == nil && r.ended
		isWholeFile = isWholeFile || (start.Opens && r.ended)
		s.firstIsFile = s.firstIsFile || (opensInput && isWhole)
		if isWholeFile && isWhole && !r.skimming && start.Format == posted.RLE {
			finder.KeepAfterword()
		}
		finder.MoveOn(start, err)
	}
	if w := s.wanted; w != nil && w.table.awaited && w.table.inText == finder.Tables() {
		finder.ReadRemainingTables()
	}
	if errors.Is(in.Err, lines.ErrTooLong) && s.firstIsFile {
		return nil
	}
	// A broken stream also explains whatever a parser made of it.
	return in.Err
}

func (s *search) certaintyOf(start *posted.Start, inPatternFile bool) certainty {
	switch {
	case start.Doubtful:
		return doubtful
	case s.entry != "" && !inPatternFile:
		return incidental
	}
	return sure
}

// isAboutRule tells the errors that leave no doubt where a pattern ends.
func isAboutRule(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.As(err, new(*rule.Error))
}

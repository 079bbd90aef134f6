package patterns

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

func isZip(magic []byte) bool {
	return bytes.HasPrefix(magic, []byte("PK\x03\x04")) || bytes.HasPrefix(magic, []byte("PK\x05\x06"))
}

// companions come with patterns in Golly's archives. A script's pieces of RLE and a rule's
// icons are not patterns of their own.
var companions = []string{".lua", ".py", ".pl", ".rule", ".table", ".tree", ".icons", ".colors"}

func isPassedOver(name string) bool {
	isHidden := strings.HasPrefix(path.Base(name), ".") || strings.HasPrefix(name, "__MACOSX/")
	return isHidden || strings.HasSuffix(name, "/") || slices.Contains(companions, strings.ToLower(path.Ext(name)))
}

// decodeZip searches each file of an archive. buffered reads from in, and has already taken its first bytes.
func (s *search) decodeZip(in, buffered io.Reader) error {
	data, size, err := s.randomAccess(in, buffered)
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(data, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is written by these names
		return fmt.Errorf("the ZIP archive is truncated or damaged: %w", err)
	}
	if len(archive.File) > mostPatterns {
		return errTooManyPatterns
	}
	s.errNone = errors.New("the ZIP archive holds no pattern in a recognised format; " +
		"scripts and other archives in it are not opened, and rule tables are not patterns")
	s.archive = tablesOf(archive)
	for _, file := range archive.File {
		name := entryPath(file)
		if s.settled() || isPassedOver(name) {
			continue
		}
		s.path = name
		s.entry = oneLine(upTo(strings.ToValidUTF8(name, "?"), longestName))
		if err := s.decodeEntry(file); err != nil {
			return fmt.Errorf("%s: %w", s.entry, err)
		}
	}
	return nil
}

func (s *search) decodeEntry(file *zip.File) error {
	entry, err := openEntry(file)
	if err != nil {
		return err
	}
	defer func() { _ = entry.Close() }() // it was only read
	return s.unpack(entry, "ZIP", true)
}

func openEntry(file *zip.File) (io.ReadCloser, error) {
	const encrypted = 1
	if file.Flags&encrypted != 0 {
		return nil, errors.New("the ZIP archive is encrypted: unpack it, and open the pattern inside")
	}
	entry, err := file.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, errors.New("the ZIP archive is not packed with Deflate: unpack it, and open the pattern inside")
	}
	if err != nil {
		return nil, packingError("ZIP", err)
	}
	return entry, nil
}

// randomAccess is needed because an archive's index is at its end. A file is read in place, and a
// pipe's data is held in memory, within the budget.
func (s *search) randomAccess(in, buffered io.Reader) (io.ReaderAt, int64, error) {
	if file, ok := in.(interface {
		io.ReaderAt
		io.Seeker
	}); ok {
		if size, err := file.Seek(0, io.SeekEnd); err == nil {
			return file, size, nil
		}
	}
	data, err := io.ReadAll(io.LimitReader(buffered, s.options.MaxMemory+1))
	if err != nil {
		return nil, 0, err
	}
	return bytes.NewReader(data), int64(len(data)), afford(float64(len(data)), s.options.MaxMemory)
}

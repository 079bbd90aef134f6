package patterns

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/lifegl/lifegl/internal/base/atomicfile"
	"github.com/lifegl/lifegl/rule"
)

// writer is a format that can be written, and what it keeps.
type writer struct {
	name  string
	write func(*bufio.Writer, *source) error
	// whole is whether it keeps the rule, the generation, the position, colours and states.
	whole bool
	// export is whether it is only for other programs, so that nobody expects it to keep anything.
	export bool
	// keepsMarks is whether it has History's marks, though it is not whole.
	keepsMarks                bool
	keepsPosition, dropsNotes bool
	// keepsTrees is whether it writes a Tree without expanding it.
	keepsTrees bool
	// terse is whether it spends no more on a chunk than gzipChunkBytes.
	terse      bool
	gollyLimit *gollyLimit
}

var life106 = writer{
	name: "Life 1.06", write: writeLife106, keepsPosition: true, dropsNotes: true, gollyLimit: &farCells,
}

var writers = map[string]writer{
	".rle":   {name: "RLE", write: writeRLE, whole: true, terse: true, gollyLimit: &farCells},
	".mc":    {name: "macrocell", write: writeMacrocell, whole: true, keepsTrees: true},
	".png":   {name: "PNG", write: writePNG, whole: true},
	".csv":   {name: "CSV", write: writeCSV, export: true, keepsMarks: true},
	".npy":   {name: "an array", write: writeNPY, export: true},
	".cells": {name: "plaintext", write: writePlaintext, gollyLimit: &longRows},
	".lif":   life106,
	".life":  life106,
}

func writerFor(name string) (w writer, zipped bool, err error) {
	inner, zipped := strings.CutSuffix(strings.ToLower(name), ".gz")
	w, ok := writers[filepath.Ext(inner)]
	if !ok {
		err = fmt.Errorf("cannot tell a format from the name %s: "+
			"end it in .rle, .cells, .lif, .mc, .png, .csv or .npy, with .gz if you like", name)
	}
	return w, zipped, err
}

// CheckName reports whether a file name ends in the extension of a format that
// can be written: .rle, .cells, .lif or .life (Life 1.06), .mc, .png, .csv or .npy,
// each with an optional .gz.
func CheckName(name string) error {
	_, _, err := writerFor(name)
	return err
}

// Save writes the pattern to a file, in the format that its name ends in. If it
// fails, an older file of that name is untouched. The warnings say what the
// format could not hold, and what Golly could not read.
func Save(path string, p *Pattern) (warnings []string, err error) {
	saved, err := p.Stream().Save(path)
	return saved.Warnings, err
}

// Write is Save to a stream. Of name, only the extension matters.
func Write(out io.Writer, name string, p *Pattern) (warnings []string, err error) {
	saved, err := p.Stream().Write(out, name)
	return saved.Warnings, err
}

// Saved is what became of a pattern in a file.
type Saved struct {
	Warnings []string
	Whole    bool // whether the file opens again as the same pattern
}

// Save is the function Save for a Stream.
func (s *Stream) Save(path string) (saved Saved, err error) {
	if err := CheckName(path); err != nil {
		return saved, err
	}
	err = atomicfile.Write(path, func(out io.Writer) error {
		saved, err = s.Write(out, path)
		return err
	})
	return saved, err
}

// Write is the function Write for a Stream.
func (s *Stream) Write(out io.Writer, name string) (saved Saved, err error) {
	w, zipped, err := writerFor(name)
	if err != nil {
		return saved, err
	}
	dropsMarks := s.Rule.Family() == rule.History && !w.whole && !w.keepsMarks
	if dropsMarks {
		saved.Warnings = []string{w.loss("the history marks of " + s.Rule.Body())}
		s = s.withoutHistory()
	}
	from, err := s.measure()
	if err != nil {
		return saved, err
	}
	if s.Tree != nil && !w.keepsTrees {
		if err := s.affordExpansion(s.MaxMemory); err != nil {
			return saved, fmt.Errorf("%s cannot hold it, and .mc can: %w", w.name, err)
		}
	}
	var packer *gzip.Writer
	if zipped {
		packer = gzip.NewWriter(out)
		out = packer
		if s.MaxMemory > 0 && !w.terse && !w.export {
			out = &packingLimit{out: packer, budget: s.MaxMemory}
		}
	}
	buffered := bufio.NewWriterSize(out, bufferSize)
	if err := w.write(buffered, from); err != nil || from.err != nil {
		return saved, cmp.Or(from.err, err)
	}
	saved.Warnings = append(saved.Warnings, w.losses(from)...)
	saved.Whole = len(saved.Warnings) == 0 && !w.export
	if limit := w.gollyLimit; limit != nil && limit.exceeded(from.bounds) {
		warning := fmt.Sprintf("Golly cannot read %s with %s; it can as .mc", w.name, limit.what)
		saved.Warnings = append(saved.Warnings, warning)
	}
	if w.keepsTrees && s.Rule.Family() == rule.LargerThanLife {
		saved.Warnings = append(saved.Warnings, "Golly cannot read macrocell under Larger than Life; it can as .rle")
	}
	if err := buffered.Flush(); err != nil || !zipped {
		return saved, err
	}
	return saved, packer.Close()
}

// checkArea guards the formats that spend space on dead cells.
func checkArea(bounds Rect, most int64, format string) error {
	if float64(bounds.Width)*float64(bounds.Height) > float64(most) {
		return fmt.Errorf("the pattern is %dx%d, and lifegl limits %s to %d cells in all; use .rle or .mc",
			bounds.Width, bounds.Height, format, most)
	}
	return nil
}

package patterns

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/lifegl/lifegl/internal/atomicfile"
	"github.com/lifegl/lifegl/rule"
)

// writer is a format that can be written, and what it keeps.
type writer struct {
	name  string
	write func(*bufio.Writer, *Pattern) error
	// A format that is whole keeps the rule, the generation, colours and states.
	whole, keepsPosition bool
}

var writers = map[string]writer{
	".rle":   {name: "RLE", write: writeRLE, whole: true},
	".mc":    {name: "macrocell", write: writeMacrocell, whole: true},
	".png":   {name: "PNG", write: writePNG, whole: true},
	".csv":   {name: "CSV", write: writeCSV, whole: true}, // an export, of which no more is expected
	".cells": {name: "plaintext", write: writePlaintext},
	".lif":   {name: "Life 1.06", write: writeLife106, keepsPosition: true},
	".life":  {name: "Life 1.06", write: writeLife106, keepsPosition: true},
}

func writerFor(name string) (w writer, zipped bool, err error) {
	inner, zipped := strings.CutSuffix(strings.ToLower(name), ".gz")
	w, ok := writers[filepath.Ext(inner)]
	if !ok {
		err = fmt.Errorf("cannot tell a format from the name %s: end it in .rle, .cells, .lif, .mc, .png or .csv, with .gz if you like", name)
	}
	return w, zipped, err
}

// CheckName reports whether a file name ends in the extension of a format that
// can be written: .rle, .cells, .lif or .life (Life 1.06), .mc, .png or .csv,
// each with an optional .gz.
func CheckName(name string) error {
	_, _, err := writerFor(name)
	return err
}

// Save writes the pattern to a file, in the format that its name ends in. If it
// fails, an older file of that name is untouched. The warnings say what the
// format could not hold.
func Save(path string, p *Pattern) (warnings []string, err error) {
	if err := CheckName(path); err != nil {
		return nil, err
	}
	err = atomicfile.Write(path, func(out io.Writer) error {
		warnings, err = Write(out, path, p)
		return err
	})
	return warnings, err
}

// Write is Save to a stream. Of name, only the extension matters.
func Write(out io.Writer, name string, p *Pattern) (warnings []string, err error) {
	w, zipped, err := writerFor(name)
	if err = cmp.Or(err, p.checkCells()); err != nil {
		return nil, err
	}
	finish := func() error { return nil }
	if zipped {
		packer := gzip.NewWriter(out)
		out, finish = packer, packer.Close
	}
	buffered := bufio.NewWriterSize(out, bufferSize)
	if err := w.write(buffered, p); err != nil {
		return nil, err
	}
	return w.losses(p), cmp.Or(buffered.Flush(), finish())
}

func (w writer) losses(p *Pattern) []string {
	if w.whole {
		return nil
	}
	var warnings []string
	note := func(lost bool, what string) {
		if lost {
			warnings = append(warnings, fmt.Sprintf("%s cannot hold %s; save as .rle to keep everything", w.name, what))
		}
	}
	note(p.Rule != rule.Life(), "the rule "+p.Rule.String())
	note(p.Colored, "colours")
	note(p.Rule.ThreeState, "three states, so blue and red cells are both written as alive")
	note(p.Generation != 0 && w.keepsPosition, "the generation")
	note(p.Generation != 0 && !w.keepsPosition, "the generation or the position")
	return warnings
}

// checkArea guards the formats that spend space on dead cells.
func checkArea(bounds Rect, most int64, format string) error {
	if float64(bounds.Width)*float64(bounds.Height) > float64(most) {
		return fmt.Errorf("the pattern is %dx%d, and lifegl limits %s to %d cells in all; use .rle or .mc", bounds.Width, bounds.Height, format, most)
	}
	return nil
}

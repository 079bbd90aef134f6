package patterns

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/lifegl/lifegl/patterns/internal/lines"
)

// Extras are comment lines of the form "#C lifegl/1 key=value". They hold what
// Golly's formats have no field for, and Golly passes over them.
const (
	extrasPrefix  = "lifegl/"
	extrasVersion = "1"
	extrasLine    = "#C " + extrasPrefix + extrasVersion + " "
)

var isExtra = regexp.MustCompile(`^\d+\s+\w+=`)

// cutExtra returns what follows the prefix, if a note's text is an extra.
func cutExtra(text string) (extra string, ok bool) {
	extra, ok = cutPrefixFold(strings.TrimSpace(text), extrasPrefix)
	return extra, ok && isExtra.MatchString(extra)
}

// colorSlack lets colours that do not compress open under the budget that held their cells.
const colorSlack = 2

// extras is the colour data of a file, and its packed rule table.
type extras struct {
	line    int  // of the first colour line, or 0
	counted bool // whether there was a colors= line
	count   int64
	encoded []byte
	table   []byte // see table_lines.go
}

func (r *reader) readExtra(text string) (err error) {
	if encoded, ok := strings.CutPrefix(text, tableExtra); ok {
		return r.readTableLine(encoded)
	}
	end := strings.IndexAny(text, " \t")
	if version := text[:max(end, 0)]; version != extrasVersion {
		return fmt.Errorf("the file has version %s of lifegl's colour and seed lines, "+
			"and this release reads version %s: update lifegl", lines.Excerpt(version), extrasVersion)
	}
	key, value, _ := strings.Cut(strings.TrimSpace(text[end:]), "=")
	e := &r.notes.extras
	switch strings.ToLower(key) {
	case "seed":
		r.Seed, err = strconv.ParseUint(value, 10, 64)
		if err != nil {
			return fmt.Errorf("seed %q is not a number from 0 to 2^64-1", lines.Excerpt(value))
		}
		return nil
	case "colors":
		e.count, err = strconv.ParseInt(value, 10, 64)
		if err != nil {
			return fmt.Errorf("the colour lines are damaged: %q is not a count", lines.Excerpt(value))
		}
		e.counted = true
	case "rgb":
		e.encoded = append(e.encoded, value...)
	default:
		return fmt.Errorf("the colour or seed lines are damaged: %q is not a known key", lines.Excerpt(key))
	}
	e.line = cmp.Or(e.line, r.Number)
	return r.affordBytes(float64(len(e.encoded)) / colorSlack)
}

// applyColors gives the live cells, in reading order, the colours of the extras.
func (r *reader) applyColors() error {
	e := &r.notes.extras
	if e.line == 0 {
		return nil
	}
	if err := r.affordChunks(float64(len(r.Cells.chunks)), true); err != nil {
		return err
	}
	if err := e.paint(r.Cells); err != nil {
		const format = "the colour lines are damaged: %w; delete the lines that start with %q to open the plain pattern"
		return lines.ErrorAt(e.line, fmt.Errorf(format, err, strings.TrimSpace(extrasLine)))
	}
	r.Colored = true
	return nil
}

func (e *extras) paint(cells *Grid) error {
	if !e.counted {
		return errors.New("their colors= line is missing")
	}
	if population := cells.Population(); population != e.count {
		return fmt.Errorf("they hold %d colours, and the pattern has %d cells", e.count, population)
	}
	unpacked, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(e.encoded)))
	if err != nil {
		return err
	}
	in := bufio.NewReader(unpacked)
	var rgb [3]byte
	for at, cell := range cells.All() {
		if _, err := io.ReadFull(in, rgb[:]); err != nil {
			return err
		}
		cells.Set(at.X, at.Y, Cell{State: cell.State, Color: Color(rgb[0])<<16 | Color(rgb[1])<<8 | Color(rgb[2])})
	}
	if _, err := in.ReadByte(); err == nil {
		return errors.New("they hold more colours than they say")
	} else if err != io.EOF {
		return err
	}
	return nil
}

// writeHashNotes writes the notes of RLE and macrocell, with the extras last.
func writeHashNotes(out *bufio.Writer, p *source, withColors bool) {
	writeNotes(out, p, "#N ", "#O ", "#C ")
	if p.Rule.Random() || p.Seed != defaultSeed {
		writeLine(out, extrasLine+"seed="+strconv.FormatUint(p.Seed, 10))
	}
	if withColors {
		writeColors(out, p)
	}
}

func writeColors(out *bufio.Writer, p *source) {
	writeLine(out, extrasLine+"colors="+strconv.FormatInt(p.population, 10))
	writePacked(out, extrasLine+"rgb=", func(packed *bufio.Writer) {
		for _, cell := range p.cells {
			c := cell.Color
			_, _ = packed.Write(append(packed.AvailableBuffer(), byte(c>>16), byte(c>>8), byte(c)))
		}
	})
}

// writePacked writes data as base64 of a zlib stream, in lines that start with a prefix.
func writePacked(out *bufio.Writer, prefix string, write func(packed *bufio.Writer)) {
	// These writers cannot fail, since writeLine leaves errors to the Flush of out.
	text := &packedLines{out: out, prefix: prefix}
	encoder := base64.NewEncoder(base64.StdEncoding, text)
	packer, _ := zlib.NewWriterLevel(encoder, zlib.BestSpeed)
	buffered := bufio.NewWriter(packer)
	write(buffered)
	_ = buffered.Flush()
	_ = packer.Close()
	_ = encoder.Close()
	text.flush()
}

// packedLines cuts base64 into lines.
type packedLines struct {
	out    *bufio.Writer
	prefix string
	line   []byte
}

func (p *packedLines) Write(text []byte) (int, error) {
	for _, symbol := range text {
		p.line = append(p.line, symbol)
		if len(p.line) == (lineWidth-len(p.prefix))&^3 {
			p.flush()
		}
	}
	return len(text), nil
}

func (p *packedLines) flush() {
	if len(p.line) > 0 {
		writeLine(p.out, p.prefix+string(p.line))
	}
	p.line = p.line[:0]
}

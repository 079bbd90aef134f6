package patterns

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io"
	"iter"
	"slices"
	"strings"
)

// writePNG writes a pixel for each cell, and a chunk of notes that is spliced in after the header.
func writePNG(out *bufio.Writer, p *source) error {
	if err := checkArea(p.bounds, mostPixels, "PNG"); err != nil {
		return err
	}
	picture := &rowImage{source: p, palette: pngPalette(p.Rule), y: -1, row: make([]Cell, max(p.bounds.Width, 1))}
	var digest uint64
	for at, cell := range p.cells {
		digest += pixelSum(int(at.X-p.bounds.X), int(at.Y-p.bounds.Y), picture.pixel(cell))
	}
	var notes strings.Builder
	header := bufio.NewWriter(&notes)
	writeRLEHeader(header, p, false, true)
	if p.Colored {
		writeLine(header, pngColored)
	}
	writeLine(header, fmt.Sprintf("%s%016x", pngDigest, digest))
	_ = header.Flush() // to memory

	body := []byte(pngNotes + notes.String())
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body)-4)), body...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))

	next, stop := iter.Pull(picture.rows)
	defer stop()
	picture.next = next
	return png.Encode(&splice{out: out, after: pngHeaderEnd, extra: chunk}, picture)
}

// splice passes writes on, and adds extra after so many bytes.
type splice struct {
	out   io.Writer
	after int
	extra []byte
}

func (s *splice) Write(data []byte) (int, error) {
	if s.extra == nil || len(data) < s.after {
		s.after -= len(data)
		return s.out.Write(data)
	}
	_, err := s.out.Write(slices.Concat(data[:s.after], s.extra, data[s.after:]))
	s.extra = nil
	return len(data), err
}

// rowImage is a picture of the cells that holds one row. It relies on the encoder, which
// reads from the top down.
type rowImage struct {
	*source
	palette color.Palette
	y       int // of the row
	row     []Cell
	next    func() (int, bool)
}

// rows fills s.row with each row in turn, and yields its number.
func (s *rowImage) rows(yield func(int) bool) {
	y := 0
	for at, cell := range s.cells {
		for ; y < int(at.Y-s.bounds.Y); y++ {
			if !yield(y) {
				return
			}
			clear(s.row)
		}
		s.row[at.X-s.bounds.X] = cell
	}
	yield(y)
}

func (s *rowImage) cell(x, y int) Cell {
	for ; s.y < y; s.y++ {
		s.next()
	}
	return s.row[x]
}

func (s *rowImage) pixel(cell Cell) color.NRGBA {
	if s.Colored && cell.State != 0 {
		return color.NRGBA{uint8(cell.Color >> 16), uint8(cell.Color >> 8), uint8(cell.Color), 255}
	}
	pixel, _ := s.palette[cell.State].(color.NRGBA)
	return pixel
}

func (s *rowImage) At(x, y int) color.Color     { return s.pixel(s.cell(x, y)) }
func (s *rowImage) ColorIndexAt(x, y int) uint8 { return s.cell(x, y).State }

func (s *rowImage) Bounds() image.Rectangle {
	return image.Rect(0, 0, len(s.row), int(max(s.bounds.Height, 1)))
}

func (s *rowImage) ColorModel() color.Model {
	if s.Colored {
		return color.NRGBAModel
	}
	return s.palette
}

// Opaque spares the encoder a pass of its own over the pixels.
func (*rowImage) Opaque() bool { return false }

package patterns

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io"
	"strings"
)

const (
	pngMagic = "\x89PNG\r\n\x1a\n"
	// pngHeaderEnd is where the IHDR chunk, which must come first, ends.
	pngHeaderEnd = len(pngMagic) + 25
	mostPixels   = 1 << 28
	// pngNotes opens the uncompressed iTXt chunk that holds a pattern's RLE header.
	pngNotes = "iTXtlifegl\x00\x00\x00\x00\x00"
	// pngColored follows that header when the pixels' colours are the cells' own.
	pngColored = "colored"
)

var (
	pngTwoState   = color.Palette{color.Transparent, color.Black}
	pngThreeState = color.Palette{color.Transparent, color.NRGBA{B: 255, A: 255}, color.NRGBA{R: 255, A: 255}}
)

// readPNG reads a cell from each pixel.
func (r *reader) readPNG(in io.Reader) error {
	r.Format = "png"
	data, err := io.ReadAll(io.LimitReader(in, r.options.MaxMemory+1))
	if err = cmp.Or(err, r.afford(float64(len(data))/chunkCost, false)); err != nil {
		return err
	}
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("the PNG is damaged: %w", err)
	}
	area := Rect{Width: int64(config.Width), Height: int64(config.Height)}
	if err := cmp.Or(checkArea(area, mostPixels, "PNG"), r.afford(float64(area.Width*area.Height)*4/chunkCost, false)); err != nil {
		return err
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("the PNG is damaged: %w", err)
	}
	own, err := r.readPNGNotes(data)
	if err = cmp.Or(err, r.settleRule()); err != nil {
		return err
	}
	var background color.NRGBA
	if !own {
		r.Colored = r.options.Color != nil
		if background = backgroundOf(picture); background.A != 0 {
			r.warn(fmt.Sprintf("took %s, the commonest colour on the picture's edge, as dead", colorOf(background)))
		}
	}
	r.readPixels(picture, background)
	return nil
}

func (r *reader) readPixels(picture image.Image, background color.NRGBA) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			pixel := pixelAt(picture, x, y)
			if pixel.A == 0 || pixel == background {
				continue
			}
			cell := Cell{State: 1}
			if r.Rule.ThreeState && pixel.R > pixel.B {
				cell.State = 2
			}
			if r.Colored {
				cell.Color = colorOf(pixel)
			}
			r.Cells.Set(r.origin.X+int64(x), r.origin.Y+int64(y), cell)
		}
	}
}

// readPNGNotes reads the chunk that writePNG adds, and reports whether it is there.
func (r *reader) readPNGNotes(data []byte) (found bool, err error) {
	// Decoding has checked the chunks' lengths, up to IEND.
	for data = data[len(pngMagic):]; string(data[4:8]) != "IEND"; data = data[12+binary.BigEndian.Uint32(data):] {
		text, ok := bytes.CutPrefix(data[4:8+binary.BigEndian.Uint32(data)], []byte(pngNotes))
		if !ok {
			continue
		}
		for r.lines = newLines(bufio.NewReader(bytes.NewReader(text))); err == nil && r.next(); {
			switch {
			case bytes.HasPrefix(r.text, []byte("#")):
				err = r.readNote()
			case rleHeaderStart.Match(r.text):
				_, _, err = r.readRLEHeader()
			case string(r.text) == pngColored:
				r.Colored = true
			}
		}
		r.ruleLine = 0
		return true, err
	}
	return false, nil
}

// pixelAt rounds a pixel to opaque or wholly clear.
func pixelAt(picture image.Image, x, y int) color.NRGBA {
	pixel, _ := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
	if pixel.A < 128 {
		return color.NRGBA{}
	}
	pixel.A = 255
	return pixel
}

func colorOf(pixel color.NRGBA) Color { return Color(pixel.R)<<16 | Color(pixel.G)<<8 | Color(pixel.B) }

// backgroundOf returns the clear pixel if the picture has one, and else the
// commonest colour on its edge.
func backgroundOf(picture image.Image) color.NRGBA {
	size := picture.Bounds().Size()
	counts, commonest := map[color.NRGBA]int{}, pixelAt(picture, 0, 0)
	for y := range size.Y {
		for x := range size.X {
			pixel := pixelAt(picture, x, y)
			if pixel.A == 0 {
				return pixel
			}
			if x == 0 || y == 0 || x == size.X-1 || y == size.Y-1 {
				if counts[pixel]++; counts[pixel] > counts[commonest] {
					commonest = pixel
				}
			}
		}
	}
	return commonest
}

func writePNG(out *bufio.Writer, p *Pattern) error {
	bounds := p.Cells.Bounds()
	if err := checkArea(bounds, mostPixels, "PNG"); err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, pictureOf(p, bounds)); err != nil {
		return err
	}
	var notes strings.Builder
	header := bufio.NewWriter(&notes)
	writeRLEHeader(header, p, bounds, false)
	if p.Colored {
		writeLine(header, pngColored)
	}
	_ = header.Flush() // to memory

	body := []byte(pngNotes + notes.String())
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body)-4)), body...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))
	_, err := io.Copy(out, io.MultiReader(bytes.NewReader(encoded.Next(pngHeaderEnd)), bytes.NewReader(chunk), &encoded))
	return err
}

func pictureOf(p *Pattern, bounds Rect) image.Image {
	area := image.Rect(0, 0, int(max(bounds.Width, 1)), int(max(bounds.Height, 1)))
	if p.Colored {
		picture := image.NewNRGBA(area)
		for at, cell := range p.Cells.All() {
			picture.SetNRGBA(int(at.X-bounds.X), int(at.Y-bounds.Y), color.NRGBA{uint8(cell.Color >> 16), uint8(cell.Color >> 8), uint8(cell.Color), 255})
		}
		return picture
	}
	picture := image.NewPaletted(area, pngTwoState)
	if p.Rule.ThreeState {
		picture.Palette = pngThreeState
	}
	for at, cell := range p.Cells.All() {
		picture.SetColorIndex(int(at.X-bounds.X), int(at.Y-bounds.Y), cell.State)
	}
	return picture
}

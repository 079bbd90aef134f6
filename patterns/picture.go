package patterns

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"math/bits"
	"strings"

	"github.com/lifegl/lifegl/internal/base/noise"
)

// PictureOptions say how a picture's pixels become cells. Clear pixels are always dead.
type PictureOptions struct {
	// Density, if set, keeps each cell with that chance, by the seed. Otherwise a JPEG or WebP in colour keeps
	// 0.35 of them, and any other picture all.
	Density *float64
	// Dead, if set, is the colour of dead pixels, and NoDead says that there is none. Otherwise it is the
	// commonest on the edge, unless the picture has clear pixels or is a JPEG or WebP in colour.
	Dead   *Color
	NoDead bool
	// Width, unless 0, scales the picture to so many cells across.
	Width int
	// PhotoSide, unless 0, makes a photograph ready to play: in colour, thinned, and with no side longer than this.
	// A photograph is a JPEG, a WebP, or an opaque picture of many colours.
	PhotoSide int
}

func (o *PictureOptions) check() error {
	switch {
	case o.Density != nil && !(*o.Density >= 0 && *o.Density <= 1):
		return fmt.Errorf("density %v is not between 0 and 1", *o.Density)
	case o.Width < 0:
		return fmt.Errorf("a picture cannot be %d cells wide", o.Width)
	}
	return nil
}

// photoDensity is thin enough for Life and most of its relatives. If every cell were alive, all would die at once.
const photoDensity = 0.35

// pngSlack is room for the file of a sparse world, whose pixels far outnumber its cells.
const pngSlack = 8 << 20

// readPixelFile reads a cell from each pixel. A PNG of lifegl's also has notes, with the rule and the position.
func (r *reader) readPixelFile(f *pictureFormat, in io.Reader) error {
	r.Format = strings.ToLower(f.name)
	if r.skimming && f != pngFormat {
		return r.settleRule()
	}
	data, err := io.ReadAll(io.LimitReader(in, r.options.MaxMemory+pngSlack+1))
	if err != nil {
		return err
	}
	if err := errors.Join(r.options.Picture.check(), r.affordBytes(float64(len(data)-pngSlack))); err != nil {
		return err
	}
	var notes []byte
	if f == pngFormat {
		notes = findPNGNotes(data)
	}
	if r.skimming {
		return r.readPNGNotes(notes)
	}
	picture, err := r.decodePicture(f, data, notes != nil)
	if err != nil {
		return err
	}
	if notes != nil && !describes(notes, picture) {
		notes = nil
		r.Warn("another program has edited this PNG, so it is read as a plain picture, " +
			"without its old rule, position and generation")
	}
	if err := r.readPNGNotes(notes); err != nil {
		return err
	}
	if notes == nil {
		return r.readPlainPicture(f, picture)
	}
	if r.options.Picture.Width != 0 {
		return errors.New("lifegl saved this PNG as a pattern, with a pixel for each cell, so it cannot be scaled")
	}
	if dead := r.options.Picture.Dead; dead != nil {
		picture.erase(*dead)
	}
	return r.addPixels(picture, r.options.Picture.Density, true)
}

// readPlainPicture reads one from another program.
func (r *reader) readPlainPicture(f *pictureFormat, picture *pixels) (err error) {
	o := r.options.Picture
	r.Photo = o.PhotoSide > 0 && (f.forPhotos || picture.hasManyColors())
	r.Colored = r.options.Color != nil || r.Photo
	if r.Photo || (f.forPhotos && r.Colored) {
		o.NoDead = true
		if o.Density == nil {
			o.Density = new(photoDensity)
		}
	}
	if longest := max(picture.size.X, picture.size.Y); r.Photo && o.Width == 0 && longest > o.PhotoSide {
		o.Width = max(picture.size.X*o.PhotoSide/longest, 1)
	}
	r.eraseDead(picture, &o)
	picture, err = r.scaleTo(picture, o.Width)
	if err != nil {
		return err
	}
	// A map keeps its frame, and so lies where it was drawn.
	frame := Centered(int64(picture.size.X), int64(picture.size.Y))
	if world := r.Rule.World; world.Finite() && frame.CheckFit(world) == nil {
		r.origin, r.positioned = Point{frame.X, frame.Y}, true
	}
	return r.addPixels(picture, o.Density, false)
}

func (r *reader) eraseDead(picture *pixels, o *PictureOptions) {
	switch {
	case o.Dead != nil:
		picture.erase(*o.Dead)
	case !o.NoDead:
		if background, found := picture.background(); found {
			r.Warn(fmt.Sprintf("took %s, the commonest colour on the picture's edge, as dead", background))
			picture.erase(background)
		}
	}
}

// scaleTo keeps the picture's proportions. A width of 0 leaves it as it is.
func (r *reader) scaleTo(picture *pixels, width int) (*pixels, error) {
	if width == 0 || width == picture.size.X || min(picture.size.X, picture.size.Y) == 0 {
		return picture, nil
	}
	height := max(math.Round(float64(width)*float64(picture.size.Y)/float64(picture.size.X)), 1)
	if float64(width)*height > mostPixels {
		return nil, fmt.Errorf("at %dx%.0f the picture would have more than %d pixels", width, height, mostPixels)
	}
	if err := r.affordBytes(picture.scalingBytes(float64(width), height)); err != nil {
		return nil, err
	}
	return picture.scaled(image.Pt(width, int(height))), nil
}

// addPixels gives the opaque pixels their cells. With a density, it keeps only those that a soup would have.
func (r *reader) addPixels(picture *pixels, density *float64, own bool) error {
	r.takeSeed()
	kept := noise.NewSoup(r.Seed, 1, 0, 0).Alive
	if density != nil {
		kept = noise.NewSoup(r.Seed, *density, 0, 0).Alive
		r.Seeded = true
	}
	cellOf := r.cellMaker(own)
	for y := range picture.size.Y {
		for left := 0; left < picture.size.X; left += 64 {
			columns := kept.Word(int64(left), int64(y)) & (1<<min(picture.size.X-left, 64) - 1)
			for ; columns != 0; columns &= columns - 1 {
				x := left + bits.TrailingZeros64(columns)
				cell, err := cellOf(picture.at(x, y))
				if err != nil {
					return err
				}
				if cell.State != 0 {
					r.Cells.Set(r.origin.X+int64(x), r.origin.Y+int64(y), cell)
				}
			}
			if err := r.affordChunks(float64(len(r.Cells.chunks)), r.Colored); err != nil {
				return err
			}
		}
	}
	return nil
}

// cellMaker returns the function that says what a pixel stands for under the rule.
func (r *reader) cellMaker(own bool) func(color.NRGBA) (Cell, error) {
	isBlueAndRed := hasBlueAndRedPixels(r.Rule)
	isNumbered := own && !r.Colored && !isBlueAndRed && (r.Rule.States() > 2 || r.history.dropping)
	return func(pixel color.NRGBA) (cell Cell, err error) {
		switch {
		case pixel.A == 0:
			return Cell{}, nil
		case isBlueAndRed && pixel.R > pixel.B:
			cell.State = 2
		case isNumbered && pixel.R == 255:
			cell.State, err = r.ruleState(int(bits.Reverse8(pixel.G)) + 2)
		default:
			cell.State = 1
		}
		if r.Colored {
			cell.Color = colorOf(pixel)
		}
		return cell, err
	}
}

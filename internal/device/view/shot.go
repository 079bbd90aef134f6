package view

import (
	"fmt"
	"image"
	"math"

	"github.com/lifegl/lifegl/rule"
)

// The limits of a picture.
const (
	longestSide = 16384 // what OpenGL guarantees
	mostPixels  = 1 << 26
)

// CheckSize refuses an absurd picture.
func CheckSize(width, height int64) error {
	if max(width, height) > longestSide || width*height > mostPixels {
		return fmt.Errorf("%dx%d is too large: the limit is %d a side and %d pixels in all",
			width, height, longestSide, mostPixels)
	}
	return nil
}

// Series takes one picture after another of a world. It remembers their exposure and their trails.
type Series struct {
	World rule.World
	Style Style
	// Smooth gives each pixel the mean of all that lies under it. Otherwise it shows the cell under its middle,
	// which is crisper, but makes cells jump and change in width unless the zoom is whole and the camera still.
	Smooth bool
	// Sample is the world's.
	Sample func(Lattice, *Blocks)

	blocks [2]Blocks     // for even levels and for odd ones
	spare  chan []uint32 // the inks of shots that have been painted
}

// Shot is a picture whose cells have been sampled. One other goroutine may paint it, while the world moves on.
type Shot struct {
	camera Camera
	world  rule.World
	smooth bool
	grid   bool
	// Far out, a smooth shot fades from one level of blocks into the next, so that none begins with a jolt.
	fine, coarse layer
	coarseShare  uint32 // out of 256
	spare        chan<- []uint32
}

// layer is the blocks of one level.
type layer struct {
	*Frame
	inks []uint32
}

// Take samples the world as it stands.
func (s *Series) Take(camera Camera) *Shot {
	if s.spare == nil {
		s.spare = make(chan []uint32, 8)
	}
	shot := &Shot{camera: camera, world: s.World, smooth: s.Smooth, grid: s.Style.Grid, spare: s.spare}
	if !s.Smooth {
		shot.fine = s.sample(NewFrame(camera, s.World, s.Style))
		return shot
	}
	level, share := math.Modf(max(-math.Log2(camera.Zoom), 0))
	shot.coarseShare = uint32(math.Round(256 * share))
	shot.fine = s.sample(s.smoothFrame(int(level), camera))
	if shot.coarseShare > 0 {
		shot.coarse = s.sample(s.smoothFrame(int(level)+1, camera))
	}
	return shot
}

func (s *Series) smoothFrame(level int, camera Camera) *Frame {
	style := s.Style
	if camera.Zoom < IconZoom {
		style.Icons = nil
	}
	if camera.Hexagonal || style.Icons != nil {
		style.Grid = style.Grid && camera.Zoom >= GridZoom
		camera.Zoom *= float64(subpixelsFor(camera.Size))
		camera.Size = camera.Size.Mul(subpixelsFor(camera.Size))
	} else {
		// The outer pixels need all the blocks under them, and not only those under their middles.
		camera.Size = camera.Size.Add(image.Pt(2, 2))
	}
	return newFrameAt(level, camera, s.World, style)
}

func (s *Series) sample(f *Frame) layer {
	f.Lattice.InMemory, f.Lattice.Playing = true, true
	blocks := &s.blocks[f.Lattice.Level%2]
	if len(s.spare) > 0 {
		blocks.Inks = <-s.spare
	}
	s.Sample(f.Lattice, blocks)
	inks := blocks.Inks
	blocks.Inks = nil // the shot keeps them
	return layer{f, inks}
}

// Paint draws the shot, once. If it is given a spare picture of its size, and not nil, it paints over that.
func (s *Shot) Paint(spare *image.RGBA) *image.RGBA {
	picture := s.paint(s.fine, spare)
	if s.coarseShare > 0 {
		for i, coarse := range s.paint(s.coarse, nil).Pix {
			mixed := uint32(picture.Pix[i])*(256-s.coarseShare) + uint32(coarse)*s.coarseShare
			picture.Pix[i] = uint8((mixed + 128) >> 8)
		}
	}
	return picture
}

func (s *Shot) paint(l layer, picture *image.RGBA) *image.RGBA {
	if picture == nil {
		picture = image.NewRGBA(image.Rectangle{Max: s.camera.Size})
	}
	switch {
	case !s.smooth:
		l.PaintOver(picture, l.inks)
	case s.camera.Hexagonal || l.HasIcons():
		shrink(picture, l.Paint(l.inks))
	default:
		s.paintSmoothly(l, picture)
	}
	if len(s.spare) < cap(s.spare) {
		s.spare <- l.inks
	}
	return picture
}

// subpixelsFor is how many times as wide smooth hexagons and icons are painted, before they are shrunk.
func subpixelsFor(size image.Point) int {
	if 16*size.X*size.Y <= mostPixels {
		return 4
	}
	return 2
}

// shrink gives each pixel of the small picture the mean of a square of the large one's.
func shrink(small, large *image.RGBA) {
	by := large.Rect.Dx() / small.Rect.Dx()
	sums := make([]channels, small.Rect.Dx())
	for y := range small.Rect.Dy() {
		clear(sums)
		for row := y * by; row < (y+1)*by; row++ {
			pixels := large.Pix[row*large.Stride:]
			for x := range sums {
				for column := x * by; column < (x+1)*by; column++ {
					sums[x] += pixelAt(pixels, column)
				}
			}
		}
		for x, sum := range sums {
			setPixel(small.Pix[y*small.Stride:], x, (sum * channels(256/(by*by))).rounded().rgb())
		}
	}
}

//go:build cgo

package gpu

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/lifegl/lifegl/internal/device/view"
)

// Screen draws lifegl's window, and needs only OpenGL 3.3. It serves package ui,
// and is not for other callers.
type Screen struct {
	*context
	vertexArray                  uint32
	projection                   mgl32.Mat4
	axes, hexAxes, inks, overlay texture2D

	// A frame with icons is painted in Go, and shown as a picture.
	painted        *image.RGBA
	paintedTexture texture2D
}

// Draw shows a scene in the window's framebuffer.
func (s *Screen) Draw(scene view.Scene) error {
	if !s.ready() {
		return s.failure
	}
	size := scene.Overlay.Rect.Size()
	s.begin(size, mgl32.Ortho2D(0, float32(size.X), float32(size.Y), 0))
	s.drawWorld(scene.Frame, scene.Blocks, scene.Origin)
	s.drawOverlay(scene.Overlay, scene.Covered)
	s.check()
	return s.failure
}

// Close lets go of the window's context, before the window is destroyed.
func (s *Screen) Close() { s.close() }

// Paint draws a frame off screen. It serves lifegl's own pictures, and is not
// for other callers.
func (d *Device) Paint(frame *view.Frame, blocks *view.Blocks) (*image.RGBA, error) {
	if err := d.enter(); err != nil {
		return nil, err
	}
	size := frame.Size
	var target texture2D
	var offScreen framebuffer
	defer releaseAll(&offScreen, &target)
	target.bind(pictureFormat, size.X, size.Y)
	offScreen.attach(&target)

	// Upside down, because OpenGL reads rows from the bottom.
	d.screen.begin(size, mgl32.Ortho2D(0, float32(size.X), 0, float32(size.Y)))
	d.screen.drawWorld(frame, blocks, image.Point{})
	picture := image.NewRGBA(image.Rectangle{Max: size})
	offScreen.read(&target, pictureFormat, size.X, size.Y, unsafe.Pointer(&picture.Pix[0]))
	d.checkDispatches()
	return picture, d.failure
}

func (s *Screen) begin(size image.Point, projection mgl32.Mat4) {
	if s.vertexArray == 0 {
		gl.GenVertexArrays(1, &s.vertexArray)
	}
	gl.BindVertexArray(s.vertexArray)
	gl.Viewport(0, 0, int32(size.X), int32(size.Y))
	gl.Disable(gl.DITHER)
	s.projection = projection
}

// quad runs the fragment shader in use over a rectangle, counting pixels from origin.
func (s *Screen) quad(p *program, r image.Rectangle, origin image.Point) {
	gl.UniformMatrix4fv(p.location("projection"), 1, false, &s.projection[0])
	gl.Uniform4f(p.location("rectangle"), float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y))
	gl.Uniform2f(p.location("origin"), float32(origin.X), float32(origin.Y))
	gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
}

func (s *Screen) drawWorld(frame *view.Frame, blocks *view.Blocks, origin image.Point) {
	if frame.HasIcons() {
		s.drawPainted(frame, blocks, origin)
		return
	}
	variant := ""
	if frame.Hexagons != nil {
		variant = "#define HEXAGONAL\n"
	}
	p := s.use("world.frag", variant)
	if p == nil {
		return
	}
	gl.ActiveTexture(gl.TEXTURE1)
	if frame.Hexagons != nil {
		s.uploadHexagons(p, frame)
	} else {
		s.uploadStops(frame)
	}
	gl.ActiveTexture(gl.TEXTURE0)
	if blocks.Texture != 0 {
		gl.BindTexture(gl.TEXTURE_2D, blocks.Texture)
	} else {
		s.inks.upload(wordFormat, frame.Lattice.Columns, frame.Lattice.Rows, unsafe.Pointer(&blocks.Inks[0]))
	}
	p.setInt("axes", 1)
	s.quad(p, image.Rectangle{Min: origin, Max: origin.Add(frame.Size)}, origin)
}

func (s *Screen) drawPainted(frame *view.Frame, blocks *view.Blocks, origin image.Point) {
	p := s.use("overlay.frag", "")
	if p == nil {
		return
	}
	whole := image.Rectangle{Max: frame.Size}
	if s.painted == nil || s.painted.Rect != whole {
		s.painted = image.NewRGBA(whole)
	}
	frame.PaintOver(s.painted, blocks.Inks)
	gl.ActiveTexture(gl.TEXTURE0)
	s.paintedTexture.upload(pictureFormat, frame.Size.X, frame.Size.Y, unsafe.Pointer(&s.painted.Pix[0]))
	s.quad(p, s.painted.Rect.Add(origin), origin)
}

// uploadStops gives world.frag the block under each column and each row of pixels.
func (s *Screen) uploadStops(frame *view.Frame) {
	longer := max(frame.Size.X, frame.Size.Y)
	stops := make([][2]uint32, 2*longer)
	for row, axis := range [][]view.Stop{frame.Columns, frame.Rows} {
		for i, stop := range axis {
			block, mark := uint32(stop>>3), uint32(stop&7)
			stops[row*longer+i] = [2]uint32{block, mark<<24 | frame.Palette[mark]}
		}
	}
	s.axes.upload(pairFormat, longer, 2, unsafe.Pointer(&stops[0]))
}

// uploadHexagons does the same for hexagonal cells.
func (s *Screen) uploadHexagons(p *program, frame *view.Frame) {
	longer := max(frame.Size.X, frame.Size.Y)
	texels := make([][4]int32, 2*longer)
	for x, position := range frame.Hexagons.Positions {
		texels[x][0] = position
	}
	for y, r := range frame.Hexagons.Rows {
		texels[longer+y] = [4]int32{r.Offset, r.Near, r.Reach<<2 | (r.Side + 1), r.LineTo<<16 | r.LineFrom}
	}
	s.hexAxes.upload(cellFormat, longer, 2, unsafe.Pointer(&texels[0]))
	palette := frame.HexPalette()
	gl.Uniform4uiv(p.location("palette"), 1, &palette[0])
	gl.Uniform2ui(p.location("blocks"), uint32(frame.Lattice.Columns), uint32(frame.Lattice.Rows))
}

// drawOverlay blends the covered parts of a picture over the world.
func (s *Screen) drawOverlay(picture *image.RGBA, covered []image.Rectangle) {
	p := s.use("overlay.frag", "")
	if p == nil {
		return
	}
	s.overlay.bind(pictureFormat, picture.Rect.Dx(), picture.Rect.Dy())
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(picture.Stride/4))
	for _, r := range covered {
		corner := &picture.Pix[picture.PixOffset(r.Min.X, r.Min.Y)]
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy()),
			pictureFormat.layout, pictureFormat.component, unsafe.Pointer(corner))
	}
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	for _, r := range covered {
		s.quad(p, r, image.Point{})
	}
	gl.Disable(gl.BLEND)
}

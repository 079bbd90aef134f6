//go:build cgo

package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"
)

// format is a texture's storage, and the layout of its pixels in host memory.
type format struct{ internal, layout, component uint32 }

var (
	cellFormat    = format{gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT}
	wordFormat    = format{gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT}
	pairFormat    = format{gl.RG32UI, gl.RG_INTEGER, gl.UNSIGNED_INT}
	byteFormat    = format{gl.R8UI, gl.RED_INTEGER, gl.UNSIGNED_BYTE}
	pictureFormat = format{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
)

// newTexture leaves the texture bound. Integer textures are incomplete unless
// their filters are NEAREST.
func newTexture(target uint32) (id uint32) {
	gl.GenTextures(1, &id)
	gl.BindTexture(target, id)
	gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	return id
}

// texture2D grows to fit.
type texture2D struct {
	id            uint32
	width, height int32
}

// bind binds the texture with room for that size. Growing loses its content.
func (t *texture2D) bind(f format, width, height int) {
	if t.id == 0 {
		t.id = newTexture(gl.TEXTURE_2D)
	}
	gl.BindTexture(gl.TEXTURE_2D, t.id)
	if int32(width) > t.width || int32(height) > t.height {
		t.width, t.height = max(int32(width), t.width), max(int32(height), t.height)
		gl.TexImage2D(gl.TEXTURE_2D, 0, int32(f.internal), t.width, t.height, 0, f.layout, f.component, nil)
	}
}

func (t *texture2D) upload(f format, width, height int, texels unsafe.Pointer) {
	t.bind(f, width, height)
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, int32(width), int32(height), f.layout, f.component, texels)
}

func (t *texture2D) release() {
	gl.DeleteTextures(1, &t.id)
	*t = texture2D{}
}

// imageBuffer is a buffer that shaders also read as an image. llvmpipe does that several times faster.
type imageBuffer[T any] struct {
	buffer[T]
	texture uint32
}

// bindImage must follow any change of the buffer's storage.
func (b *imageBuffer[T]) bindImage(unit uint32, f format) {
	if b.texture == 0 {
		gl.GenTextures(1, &b.texture)
	}
	gl.BindTexture(gl.TEXTURE_BUFFER, b.texture)
	gl.TexBuffer(gl.TEXTURE_BUFFER, f.internal, b.id)
	gl.BindImageTexture(unit, b.texture, 0, false, 0, gl.READ_ONLY, f.internal)
}

func (b *imageBuffer[T]) release() {
	gl.DeleteTextures(1, &b.texture)
	b.texture = 0
	b.buffer.release()
}

// framebuffer is the only way in OpenGL 4.3 to clear a texture, or to read a part of one.
type framebuffer struct{ id uint32 }

// attach has drawing and reading go to a texture, and no longer to the window.
func (f *framebuffer) attach(t *texture2D) {
	if f.id == 0 {
		gl.GenFramebuffers(1, &f.id)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, f.id)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.id, 0)
}

func (f *framebuffer) detach() {
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, 0, 0)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
}

// zero clears a texture of integers.
func (f *framebuffer) zero(t *texture2D) {
	f.attach(t)
	gl.ClearBufferuiv(gl.COLOR, 0, &new([4]uint32)[0])
	f.detach()
}

// read copies the corner of a texture to the host.
func (f *framebuffer) read(t *texture2D, as format, width, height int, into unsafe.Pointer) {
	f.attach(t)
	gl.ReadPixels(0, 0, int32(width), int32(height), as.layout, as.component, into)
	f.detach()
}

func (f *framebuffer) release() {
	gl.DeleteFramebuffers(1, &f.id)
	f.id = 0
}

// releaseAll frees OpenGL objects. Each may be released twice, or without ever having been used.
func releaseAll(objects ...interface{ release() }) {
	for _, object := range objects {
		object.release()
	}
}

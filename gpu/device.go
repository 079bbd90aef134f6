//go:build cgo

package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/lifegl/lifegl/internal/memory"
)

// Device is an OpenGL context that can run worlds. It is an engine.Device.
type Device struct {
	*context
	shape   shape
	limits  limits
	screen  *Screen
	destroy func() // nil when the context belongs to a window
}

// limits are what OpenGL 4.3 guarantees. Tests shrink them.
type limits struct {
	groups       int // along one axis of a dispatch
	storageBytes int // in one block
	layers       int
	textureBytes int64
}

// headless is a context without a window, current on this thread.
type headless struct {
	procAddress func(name string) unsafe.Pointer
	destroy     func()
}

// Open starts a context without a window: through EGL on Linux, hardware first,
// else in a hidden window. It fails if none has OpenGL 4.3.
func Open(options Options) (*Device, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	runtime.LockOSThread()
	var reason error
	for _, create := range append(eglSources(), windowSources()...) {
		h, err := create()
		if err != nil {
			reason = cmp.Or(reason, fmt.Errorf("no OpenGL 4.3 context: %w", err))
			continue
		}
		var d *Device
		if d, reason = openHeadless(h, options); reason == nil {
			return d, nil
		}
		h.destroy()
	}
	runtime.UnlockOSThread()
	return nil, cmp.Or(reason, errors.New("this build has no way to start OpenGL"))
}

func openHeadless(h headless, options Options) (*Device, error) {
	c, err := newContext(h.procAddress)
	if err != nil {
		return nil, err
	}
	d, err := (&Screen{context: c}).Device(options)
	if err == nil {
		d.destroy = h.destroy
	}
	return d, err
}

// Device returns a device that runs worlds in the screen's own context.
func (s *Screen) Device(options Options) (*Device, error) {
	if err := cmp.Or(options.Validate(), s.require(4, 3, "the gpu engine")); err != nil {
		return nil, err
	}
	d := &Device{context: s.context, screen: s, shape: chooseShape(s.software(), options)}
	d.limits = limits{groups: 65535, storageBytes: 16 << 20, layers: 2048, textureBytes: 1 << 40}
	if s.software() {
		d.limits.textureBytes = 2 << 30 // llvmpipe addresses texels with 32 bits
	}
	return d, nil
}

// Close destroys the context. Close the device's worlds first.
func (d *Device) Close() {
	if d.destroy != nil {
		d.destroy()
		d.destroy = nil
		runtime.UnlockOSThread()
	}
}

// Name returns the renderer's name.
func (d *Device) Name() string { return d.renderer }

// Software reports whether the shaders run on the CPU, as under llvmpipe.
func (d *Device) Software() bool { return d.software() }

// DefaultMemory is half the RAM for a software renderer. For hardware it is most
// of the free video memory if the driver tells, and else 2 GiB.
func (d *Device) DefaultMemory() int64 {
	if d.software() {
		return memory.DefaultBudget()
	}
	const availableNVX, textureFreeATI = 0x9049, 0x87fc
	var kibibytes [4]int32
	if hasExtension("GL_NVX_gpu_memory_info") {
		gl.GetIntegerv(availableNVX, &kibibytes[0])
	} else if hasExtension("GL_ATI_meminfo") {
		gl.GetIntegerv(textureFreeATI, &kibibytes[0])
	}
	return cmp.Or(int64(kibibytes[0])*1024*3/4, 2<<30)
}

//go:build cgo

package gpu

import (
	"cmp"
	"fmt"
	"regexp"
	"runtime"

	"github.com/go-gl/gl/v4.3-core/gl"
)

// Device is an OpenGL context that can run worlds. It is an engine.Device.
type Device struct {
	*context
	tuning  tuning
	limits  limits
	screen  *Screen
	destroy func() // nil when the context belongs to a window
}

// limits are what OpenGL 4.3 guarantees, and what drivers like. Tests shrink them.
type limits struct {
	groups       int   // work groups along one axis of a dispatch
	storageBytes int   // in one block
	poolBytes    int64 // of an ensemble's block, which may be as large as the driver offers
	bufferTexels int32 // of a buffer that is read as an image, as the driver has it
	layers       int   // of an array texture
	textureBytes int64 // Mesa refuses more than 1 GiB by default
	// firstArrayBytes is what a world that may grow takes at once.
	firstArrayBytes int64
}

var usualLimits = limits{
	groups:          65535,
	storageBytes:    16 << 20,
	layers:          2048,
	textureBytes:    1 << 30,
	firstArrayBytes: 64 << 20,
}

// Device returns a device that runs worlds in the screen's own context. The window system
// has chosen that GPU, so the options' Device, if any, must be part of its name.
func (s *Screen) Device(options Options) (*Device, error) {
	if err := cmp.Or(options.Validate(), s.require(4, 3, "the gpu engine")); err != nil {
		return nil, err
	}
	if !options.picks(1, s.renderer) {
		return nil, fmt.Errorf("the window is on %s and not on %s, and a world runs where it is drawn; "+
			"choose the window's GPU in the system's settings, or with DRI_PRIME or __NV_PRIME_RENDER_OFFLOAD",
			s.renderer, options.Device)
	}
	d := &Device{context: s.context, screen: s, limits: usualLimits}
	gl.GetIntegerv(gl.MAX_TEXTURE_BUFFER_SIZE, &d.limits.bufferTexels)
	gl.GetInteger64v(gl.MAX_SHADER_STORAGE_BLOCK_SIZE, &d.limits.poolBytes)
	// Some drivers count its bytes in 31 bits.
	d.limits.poolBytes = min(max(d.limits.poolBytes, int64(d.limits.storageBytes)), 1<<30)
	if s.software {
		d.limits.firstArrayBytes = 4 << 20 // llvmpipe clears all of it
	}
	return d, d.SetKernel(options)
}

// fewRegisters matches the GPUs whose compilers may give an invocation no more than 128 registers.
var fewRegisters = regexp.MustCompile(`Intel|AMD|Radeon`)

// SetKernel changes the shape of the stepping shaders, for open worlds too. It takes
// no notice of the options' Device.
func (d *Device) SetKernel(options Options) error {
	err := options.Validate()
	if err == nil {
		d.tuning = chooseTuning(d.Software(), options)
		d.tuning.fewRegisters = fewRegisters.MatchString(d.renderer)
	}
	return err
}

// Close destroys the context. Its worlds then report an error, and can still be closed. On
// another goroutine than the one that opened the device, it does nothing.
func (d *Device) Close() {
	if d.destroy != nil && d.close() {
		d.destroy()
		runtime.UnlockOSThread()
	}
}

// Name returns the renderer's name.
func (d *Device) Name() string { return d.renderer }

// Driver returns the version of OpenGL and of the driver, as the driver words it.
func (d *Device) Driver() string { return d.version }

// Software reports whether the shaders run on the CPU, as under llvmpipe.
func (d *Device) Software() bool { return d.software && !d.pretence.Hardware }

//go:build cgo && !nowindow

// Package glwindow opens a GLFW window with an OpenGL context, and turns GLFW's
// ways of failing into errors.
package glwindow

import (
	"errors"
	"fmt"
	"io"
	"log"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// ErrNoDisplay reports that there is no window system to talk to.
var ErrNoDisplay = errors.New("no display")

// open counts windows, because GLFW's Terminate destroys them all.
var open int

// Window is a GLFW window with a context.
type Window struct{ *glfw.Window }

// Open returns a hidden window whose context, 4.3 if possible and else 3.3, is current.
func Open(width, height int) (*Window, error) {
	if err := start(); err != nil {
		return nil, err
	}
	open++
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHintString(glfw.X11ClassName, "lifegl")
	glfw.WindowHintString(glfw.X11InstanceName, "lifegl")
	reason := errors.New("the window system refused")
	for _, major := range []int{4, 3} {
		glfw.WindowHint(glfw.ContextVersionMajor, major)
		glfw.WindowHint(glfw.ContextVersionMinor, 3)
		window, err := glfw.CreateWindow(width, height, "lifegl", nil, nil)
		if window != nil {
			window.MakeContextCurrent()
			return &Window{window}, nil
		}
		if err != nil {
			reason = err
		}
	}
	release()
	return nil, fmt.Errorf("no window with OpenGL 3.3 or later: %w", reason)
}

// start works round the binding, whose Init only logs a missing display and
// leaves the next call to panic.
func start() (err error) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() {
		if recover() != nil {
			err = ErrNoDisplay
		}
	}()
	if err := glfw.Init(); err != nil {
		return fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	glfw.DefaultWindowHints()
	return nil
}

// Close destroys the window.
func (w *Window) Close() {
	w.Destroy()
	release()
}

func release() {
	if open--; open == 0 {
		glfw.Terminate()
	}
}

//go:build cgo && !nowindow

package gpu

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/lifegl/lifegl/internal/glwindow"
)

// windowSources offers a hidden window, the only way to a context on Windows.
func windowSources() []source {
	return []source{{fallback: true, open: func() (headless, error) {
		window, err := glwindow.Open(1, 1)
		if err != nil {
			return headless{}, err
		}
		return headless{procAddress: glfw.GetProcAddress, destroy: window.Close}, nil
	}}}
}

// NewScreen takes on the context of a window, which must be current on this thread.
func NewScreen(*glwindow.Window) (*Screen, error) {
	c, err := newContext(glfw.GetProcAddress)
	if err != nil {
		return nil, err
	}
	return &Screen{context: c}, c.require(3, 3, "the window")
}

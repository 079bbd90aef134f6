//go:build cgo && !nowindow && !windows

package gpu

import (
	"errors"
	"testing"

	kit "github.com/lifegl/lifegl/internal/testkit"
)

// A test has a goroutine of its own.
func TestOnlyTheMainThreadStartsGLFW(t *testing.T) {
	_, err := openAmong(windowSources(), Options{})
	kit.Equal(t, "refused for the thread", errors.Is(err, errOffMainThread), true)
}

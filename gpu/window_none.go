//go:build cgo && nowindow

package gpu

func windowSources() []func() (headless, error) { return nil }

//go:build cgo && !linux

package gpu

func eglSources() []func() (headless, error) { return nil }

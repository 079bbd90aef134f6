//go:build cgo && !linux

package gpu

func eglSources() []source { return nil }

//go:build cgo && nowindow

package gpu

func windowSources() []source { return nil }

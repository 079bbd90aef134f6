// Package launch is what the command line hands to the window.
package launch

import (
	"context"

	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

// Viewer says what the window opens with.
type Viewer struct {
	File *patterns.File
	Path string // of the file, if it came from one
	Soup *patterns.Soup
	// Preset is the one that the command line has named, or else the zero Preset.
	Preset rule.Preset
	// Several, if set, is a file with several patterns, which the window offers in place of File.
	Several string
	// CellColor, if set, takes the place of the saved setting.
	CellColor *patterns.Color
	// Palette has a colour for each state from 0. They serve until the window closes, and are not saved.
	Palette []patterns.Color
	// SoupPalette, unless it is nil, colours the soups of Random.
	SoupPalette *patterns.Palette
	// RuleFolders are searched for rule tables, before the usual folders.
	RuleFolders []string

	Engine    string
	Kernel    gpu.Options
	MaxMemory int64

	// Context closes the window, without a question, when it is done.
	Context context.Context

	// Notify is given the engine's messages, which the window also shows.
	Notify func(message string)
	// Opened may step the world before the window shows.
	Opened func(*sim.Engine, *sim.Simulation) error
	// Closed sees the last world, and the pattern that holds its name and comments.
	// Discarded is set if the user chose not to keep that world.
	Closed func(w *sim.Simulation, notes *patterns.Pattern, discarded bool) error
}

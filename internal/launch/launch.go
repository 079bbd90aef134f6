// Package launch is what the command line hands to the window.
package launch

import (
	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/engines"
	"github.com/lifegl/lifegl/patterns"
)

// Viewer says what the window opens with.
type Viewer struct {
	File *patterns.File
	Path string // of the file, if it came from one
	Soup *patterns.Soup
	// CellColor, if set, takes the place of the saved setting.
	CellColor *patterns.Color

	Engine    string
	Kernel    gpu.Options
	MaxMemory int64

	// Notify hears what the engine has to say, beside the window.
	Notify func(message string)
	// Opened may step the world before the window shows.
	Opened func(*engines.Engine, *engines.World) error
	// Closed sees the last world, and the pattern that holds its name and comments.
	Closed func(*engines.World, *patterns.Pattern) error
}

package setup

import (
	"fmt"
	"strings"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/document"
)

// starts show the presets under which another rule's cells would do little. Each brings its own world.
var starts = map[string]document.Reader{
	"WireWorld":    fromLibrary("wireworld"),
	"Langtons-Ant": fromLibrary("langtons-ant"),
	"Bosco":        fromLibrary("bosco"),
	"LtLMajority":  fromLibrary("ltl-majority"),
	"Bugsmovie":    fromLibrary("bugsmovie"),
	"Waffle":       fromLibrary("waffle"),
	// A loop repeats the signal 10000, which makes the end of a wire build one more cell of that wire.
	"JvN29": fromText("x = 5, y = 2, rule = JvN29\nMpA3I$JK!"),
	"W30":   fromText("x = 1, y = 1, rule = W30\no!"),
	"W110":  fromText("x = 1, y = 1, rule = W110\no!"),
}

func fromLibrary(name string) document.Reader {
	return func(options patterns.ReadOptions) (*patterns.File, error) {
		for _, entry := range patterns.Library() { // Unlike Load, this passes over a file of that name.
			if entry.Name == name {
				return entry.Load(options)
			}
		}
		return nil, fmt.Errorf("the library lacks %s", name)
	}
}

func fromText(text string) document.Reader {
	return func(options patterns.ReadOptions) (*patterns.File, error) {
		return patterns.Read(strings.NewReader(text), "the preset", options)
	}
}

// startFrom makes a fresh start, which Undo can take back.
func (s *Setup) startFrom(preset rule.Preset, read document.Reader) {
	start, err := read(s.Doc.ReadOptions())
	if !s.Doc.Notices.Report(err) || !s.Doc.Notices.Report(s.Doc.Edit().RestartFrom(start.Pattern, nil)) {
		return
	}
	s.Editor.Deselect()
	shown := start.Cells.Bounds()
	if !start.Rule.World.Finite() { // It needs room to grow.
		side := int64(40 * start.Rule.Range())
		shown = shown.Union(patterns.Centered(side, side))
	}
	s.Camera.Show(shown)
	s.Doc.Notices.Tell("Started " + preset.Name + " on an example. Enter plays, and Ctrl+Z brings back what was here.")
}

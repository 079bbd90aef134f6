// Package setup changes what the whole world is: its rule, its shape, its colours and its start.
package setup

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/camera"
	"github.com/lifegl/lifegl/ui/internal/command"
	"github.com/lifegl/lifegl/ui/internal/dialog"
	"github.com/lifegl/lifegl/ui/internal/document"
	"github.com/lifegl/lifegl/ui/internal/editor"
	"github.com/lifegl/lifegl/ui/internal/notice"
	"github.com/lifegl/lifegl/ui/internal/playback"
)

// Random fills the view of an unbounded world, within these sides.
const smallestSoup, largestSoup = 64, 4096

// Setup makes those changes, and brings the camera and the player along. It has no state of its own.
type Setup struct {
	Doc    *document.Document
	Camera *camera.Camera
	Player *playback.Player
	Editor *editor.Editor
	// Palette, unless it is nil, colours the soups of Random.
	Palette *patterns.Palette
}

// Commands lists the setup's commands.
func (s *Setup) Commands() []command.Command {
	return slices.Concat(s.modeCommands(), s.historyCommands(), []command.Command{{
		Group: command.Run, Name: "Start from here", Keys: []string{"Ctrl+0"},
		Help: "Make the present cells generation 0, to which Reset returns",
		Also: "set generation zero",
		Do:   s.startFromHere,
	}, {
		Group: command.Run, Name: "Clear", Keys: []string{"Ctrl+N"},
		Help: "Start again with an empty world",
		Also: "new pattern",
		Do:   s.clear,
	}, {
		Group: command.Run, Name: "Random", Keys: []string{"Ctrl+5"},
		Help: "Fill the selection, or start again from a random field",
		Also: "fill soup",
		Do:   s.random,
	}, {
		Group: command.Edit, Name: "Multi-color",
		Help: "Give each cell its own colour, or stop that. A newborn blends its parents'",
		Do:   s.toggleColored,
	}})
}

// ParseRule reads a rule as it would change the world's. With an error, it returns the byte of the mistake.
func (s *Setup) ParseRule(text string) (r rule.Rule, mistake int, err error) {
	r, err = s.Doc.OverrideRule(s.Doc.Rule(), text)
	if bad, ok := errors.AsType[*rule.Error](err); ok {
		return r, bad.Offset, err
	}
	if err != nil { // The mistake is in a table's file.
		return r, 0, err
	}
	return r, len(text), r.Validate(s.Doc.Session.ColoredUnder(r))
}

// ChangeRule asks first if the new world would cut cells off.
func (s *Setup) ChangeRule(r rule.Rule) {
	if r.Family() == rule.LargerThanLife && r.Validate(false) == nil {
		r, _ = r.Override("", true) // This widens a world that is too narrow for the range.
	}
	if err := r.Validate(s.Doc.Session.ColoredUnder(r)); err != nil {
		s.Doc.Notices.Report(err)
	} else if misfit := s.Doc.World().Bounds().CheckFit(r.World); misfit != nil {
		s.Doc.Dialogs.Ask("Cut cells off?", notice.Sentence(misfit.Error())+" Ctrl+Z will bring them back.",
			dialog.Answer{Label: "Cut off", Act: func() { s.applyRule(r) }})
	} else {
		s.applyRule(r)
	}
}

// applyRule changes the rule, and says what was lost by that.
func (s *Setup) applyRule(r rule.Rule) {
	w := s.Doc.World()
	was, wasColored := w.Rule(), w.Colored()
	var population int64 // It is counted only if cells can be lost, since counting takes time.
	if r.States() < was.States() || (r.Family() == rule.History && was.HasDyingStates()) {
		population = w.Population()
	}
	if !s.Doc.Notices.Report(s.Doc.Edit().SetRule(r)) {
		return
	}
	if population > 0 && population > w.Population() {
		s.tellLoss(figures.Count(population-w.Population(), "cell"))
	} else if wasColored && !w.Colored() {
		s.tellLoss("the cells' own colours")
	} else if was.Family() == rule.History && r.Family() != rule.History && r.Family() != rule.Table {
		s.tellLoss("History's marks")
	}
	if r.Family() != was.Family() {
		s.Player.SuitSpeedToRule()
	}
	if patterns.Extent(r.World) != patterns.Extent(was.World) && r.World.Finite() {
		s.Camera.Show(patterns.Extent(r.World))
	}
}

func (s *Setup) tellLoss(what string) {
	s.Doc.Notices.Tell("The new rule has no place for " + what + ". Ctrl+Z brings them back.")
}

// restart reports whether it worked.
func (s *Setup) restart(r rule.Rule, soup *patterns.Soup) bool {
	if !s.Doc.Notices.Report(s.Doc.Edit().Restart(r, soup)) {
		return false
	}
	s.Editor.Deselect()
	return true
}

func (s *Setup) clear() {
	s.Player.Pause()
	s.restart(s.Doc.Rule(), nil)
}

// random fills the selection. Without one, it makes a fresh start.
func (s *Setup) random() {
	if selection := s.Editor.Selection(); !selection.Empty() {
		s.Doc.Notices.Report(s.Doc.Edit().Fill(s.soupOver(selection)))
		return
	}
	r := s.Doc.Rule()
	soup := s.soupOver(s.freshArea(r.World))
	// A preset that has no red in its field is lit as usual, if the world has that place.
	if ignition := s.Doc.Session.Ignition(); ignition.Validate(r.World) == nil {
		soup.Ignite = ignition
	}
	s.restart(r, &soup)
}

func (s *Setup) soupOver(area patterns.Rect) patterns.Soup {
	return patterns.Soup{
		Area:     area,
		Density:  s.Doc.Settings.Density,
		RedShare: s.Doc.Session.RedShare(),
		Seed:     rand.Uint64(),
		Palette:  s.Palette,
	}
}

// freshArea is where a fresh start puts its soup. Along each axis, that is all of the world if it has
// edges there, and else the view.
func (s *Setup) freshArea(world rule.World) (area patterns.Rect) {
	area.X, area.Width = soupSpan(world.Width, s.Camera.Center.X, s.Camera.Visible().Width)
	area.Y, area.Height = soupSpan(world.Height, s.Camera.Center.Y, s.Camera.Visible().Height)
	return area
}

func soupSpan(worldSide, viewCenter, viewSide int64) (first, length int64) {
	if worldSide != 0 {
		return -worldSide / 2, worldSide
	}
	length = min(max(viewSide, smallestSoup), largestSoup)
	return viewCenter - length/2, length
}

func (s *Setup) toggleColored() {
	on := !s.Doc.World().Colored()
	if s.Doc.Notices.Report(s.Doc.Edit().SetColored(on, patterns.Color(s.Doc.Settings.Cell))) && on {
		s.Doc.Notices.Tell("Newborns now blend their parents' colours. Pick a cell colour and paint, or press Random.")
	}
}

// Package setup changes what the whole world is: its rule, its shape, its colours and its start.
package setup

import (
	"cmp"
	"errors"
	"math/rand/v2"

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
	"github.com/lifegl/lifegl/ui/internal/settings"
)

// Random fills the view of an unbounded world, within these sides.
const smallestSoup, largestSoup = 64, 4096

// Setup makes those changes, and brings the camera and the player along.
type Setup struct {
	doc      *document.Document
	camera   *camera.Camera
	player   *playback.Player
	editor   *editor.Editor
	settings *settings.Settings
	notices  *notice.Bar
	dialogs  *dialog.Host
}

// New returns a Setup, which has no state of its own.
func New(doc *document.Document, c *camera.Camera, p *playback.Player, e *editor.Editor, s *settings.Settings, notices *notice.Bar, dialogs *dialog.Host) *Setup {
	return &Setup{doc, c, p, e, s, notices, dialogs}
}

// Commands lists what the setup adds to the table.
func (s *Setup) Commands() []command.Command {
	return []command.Command{
		{Group: command.Run, Name: "Clear", Keys: []string{"Ctrl+N"}, Help: "Start again with an empty world", Also: "new pattern", Do: s.clear},
		{Group: command.Run, Name: "Random", Keys: []string{"Ctrl+5"}, Help: "Fill the selection, or start again from a random field", Also: "fill soup", Do: s.random},
		{Group: command.Edit, Name: "Multi-color", Help: "Give each cell its own colour, or stop that. A newborn blends its parents'", Do: func() { s.setColored(!s.doc.World().Colored()) }},
	}
}

// ParseRule reads a rule as it would change the world's, or returns the byte of its mistake.
func (s *Setup) ParseRule(text string) (r rule.Rule, mistake int, err error) {
	r, err = s.doc.World().Rule().Override(text, true)
	if bad := (*rule.Error)(nil); errors.As(err, &bad) {
		return r, bad.Offset, err
	}
	return r, len(text), r.Validate(s.doc.Session.ColoredUnder(r))
}

// ChangeRule asks first if the new world would cut cells off.
func (s *Setup) ChangeRule(r rule.Rule) {
	was := s.doc.World().Rule()
	change := func() {
		population, colored := int64(0), s.doc.World().Colored()
		if r.States() < was.States() {
			population = s.doc.World().Population()
		}
		if !s.doc.Edit(func() error { return s.doc.Session.SetRule(r, s.doc.World().Seed()) }) {
			return
		}
		if population > 0 && population > s.doc.World().Population() {
			s.notices.Tell("The new rule has no place for " + figures.Count(population-s.doc.World().Population(), "cell") + ". Ctrl+Z brings them back.")
		} else if colored && !s.doc.World().Colored() {
			s.notices.Tell("The new rule has no place for the cells' own colours. Ctrl+Z brings them back.")
		}
		if r.Random() && !was.Random() {
			s.settings.Speed = playback.RandomRuleSpeed
		}
		if patterns.Extent(r.World) != patterns.Extent(was.World) && r.World.Finite() {
			s.camera.Show(patterns.Extent(r.World))
		}
	}
	if !s.notices.Report(r.Validate(s.doc.Session.ColoredUnder(r))) {
		return
	}
	if misfit := s.doc.World().Bounds().CheckFit(r.World); misfit != nil {
		s.dialogs.Ask("Cut cells off?", notice.Sentence(misfit.Error())+" Ctrl+Z will bring them back.", dialog.Answer{Label: "Cut off", Act: change})
		return
	}
	change()
}

func (s *Setup) restart(r rule.Rule, soup *patterns.Soup) bool {
	if !s.doc.Edit(func() error { return s.doc.Session.Restart(r, soup) }) {
		return false
	}
	s.editor.Deselect()
	return true
}

func (s *Setup) clear() {
	s.player.Pause()
	s.restart(s.doc.World().Rule(), nil)
}

// random fills the selection or, as a fresh start, a finite world or else the view.
func (s *Setup) random() {
	if selection := s.editor.Selection(); !selection.Empty() {
		s.doc.Edit(func() error { return s.doc.Session.Fill(s.soupOver(selection)) })
		return
	}
	r := s.doc.World().Rule()
	s.restart(r, new(s.soupOver(s.freshArea(r.World))))
}

func (s *Setup) soupOver(area patterns.Rect) patterns.Soup {
	redShare := s.doc.Session.RedShare()
	return patterns.Soup{Area: area, Density: s.settings.Density, RedShare: redShare, Seed: rand.Uint64()}
}

// freshArea is all of a finite world, and else the view.
func (s *Setup) freshArea(world rule.World) (area patterns.Rect) {
	visible := s.camera.Visible()
	span := func(worldSide, center, shown int64) (first, length int64) {
		length = cmp.Or(worldSide, min(max(shown, smallestSoup), largestSoup))
		if worldSide != 0 {
			center = 0
		}
		return center - length/2, length
	}
	area.X, area.Width = span(world.Width, s.camera.Center.X, visible.Width)
	area.Y, area.Height = span(world.Height, s.camera.Center.Y, visible.Height)
	return area
}

func (s *Setup) setColored(on bool) {
	if s.doc.Edit(func() error { return s.doc.Session.SetColored(on, patterns.Color(s.settings.Cell)) }) && on {
		s.notices.Tell("Newborns now blend their parents' colours. Pick a cell colour and paint, or press Random.")
	}
}

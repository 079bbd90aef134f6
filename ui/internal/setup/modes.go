package setup

import (
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/command"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// Mode is which of the three kinds of world is open. It follows from the world, so Undo takes it back too.
type Mode int

// The modes.
const (
	LifeMode Mode = iota
	ColorMode
	ThreeStateMode
	noMode // under a table or Larger than Life, from which each of the others leads back
)

// ModeCommands switch to each mode.
var ModeCommands = [...]string{LifeMode: "Life mode", ColorMode: "Colour mode", ThreeStateMode: "Three states mode"}

func (s *Setup) modeCommands() []command.Command {
	switchTo := func(mode Mode, change func() (news string, err error)) func() {
		return func() { s.switchMode(mode, change) }
	}
	return []command.Command{{
		Group: command.Modes, Name: ModeCommands[LifeMode], Keys: []string{"Ctrl+1"},
		Help: "Conway's Life and its relatives, in one colour",
		Also: "plain",
		Do:   switchTo(LifeMode, s.toLife),
	}, {
		Group: command.Modes, Name: ModeCommands[ColorMode], Keys: []string{"Ctrl+2"},
		Help: "Each cell has its own colour, and a newborn blends its parents'",
		Also: "rainbow hues inheritance paint",
		Do:   switchTo(ColorMode, s.toColor),
	}, {
		Group: command.Modes, Name: ModeCommands[ThreeStateMode], Keys: []string{"Ctrl+3"},
		Help: "Fires and epidemics, in which cells change by chance",
		Also: "three-state fire forest epidemic random blue red",
		Do:   switchTo(ThreeStateMode, s.toThreeStates),
	}}
}

// Mode returns the world's.
func (s *Setup) Mode() Mode {
	switch {
	case s.Doc.Rule().Family() == rule.ThreeState:
		return ThreeStateMode
	case !HasBirthAndSurvival(s.Doc.Rule()):
		return noMode
	case s.Doc.World().Colored():
		return ColorMode
	}
	return LifeMode
}

// switchMode pauses, so that one Undo takes the whole change back.
func (s *Setup) switchMode(to Mode, change func() (news string, err error)) {
	if to == s.Mode() {
		return
	}
	s.Player.Pause()
	s.Doc.Session.BeginUndoStep()
	if news, err := change(); s.Doc.Notices.Report(err) {
		s.Doc.Notices.Tell(news + " Enter plays, and Ctrl+Z takes it back.")
	}
}

func (s *Setup) toLife() (news string, err error) {
	if s.Mode() == ColorMode {
		return "The cells have lost their colours.", s.Doc.Session.SetColored(false, 0)
	}
	return s.returnToRule(HasBirthAndSurvival)
}

// returnToRule takes the last rule that passes a test, with its edges, or else Life on the plane.
func (s *Setup) returnToRule(passes func(rule.Rule) bool) (news string, err error) {
	r, found := s.Doc.Session.LastRule(passes)
	if !found {
		r = rule.Life()
	}
	return s.switchRule(r)
}

func (s *Setup) switchRule(r rule.Rule) (news string, err error) {
	isResized := patterns.Extent(r.World) != patterns.Extent(s.Doc.Rule().World)
	if err := s.Doc.Session.SetRule(r); err != nil {
		return "", err
	}
	if isResized {
		s.Camera.FitPattern()
	}
	return "The rule is now " + r.String() + ".", nil
}

func (s *Setup) toColor() (news string, err error) {
	canColor := func(r rule.Rule) bool { return r.Validate(true) == nil }
	r := s.Doc.Rule()
	if r.Family() == rule.History {
		news, err = s.switchRule(r.WithoutHistory())
		news += " "
	} else if !canColor(r) {
		news, err = s.returnToRule(canColor)
		news += " "
	}
	if err != nil {
		return "", err
	}
	return news + "Newborns now blend their parents' colours.", s.Doc.Session.Colorize(hueAt)
}

// hueAt spreads a rainbow from one corner of the cells to the other.
func hueAt(at patterns.Point, bounds patterns.Rect) patterns.Color {
	const lastHue = 0.8 // violet, short of red again
	along := float64(at.X-bounds.X+at.Y-bounds.Y) / float64(max(bounds.Width+bounds.Height-2, 1))
	return patterns.Color(widget.HSV{Hue: lastHue * along, Saturation: 0.8, Value: 1}.RGB())
}

func (s *Setup) toThreeStates() (news string, err error) {
	forest, _ := rule.FindPreset("forest")
	soup := patterns.PresetSoup(forest, patterns.Extent(forest.Rule.World), s.Doc.World().Seed())
	if err := s.Doc.Session.Restart(forest.Rule, &soup); err != nil {
		return "", err
	}
	s.Editor.Deselect()
	s.Player.SuitSpeedToRule()
	s.Camera.Show(soup.Area)
	return "In this forest trees grow, and lightning starts fires.", nil
}

func (s *Setup) startFromHere() {
	if s.Doc.Notices.Report(s.Doc.Edit().StartFromHere()) {
		s.Player.Pause()
		s.Doc.Notices.Tell("These cells are now generation 0, and Reset returns to them.")
	}
}

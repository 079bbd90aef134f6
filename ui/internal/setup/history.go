package setup

import (
	"errors"

	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/command"
	"github.com/lifegl/lifegl/ui/internal/session"
)

// The names of History's commands.
const (
	HistoryCommand    = "History"
	WipeCommand       = "Wipe the envelope"
	CellBrushCommand  = "Cell brush"
	MarkedCellCommand = "Marked cell brush"
	MarkBrushCommand  = "Mark brush"
	WallBrushCommand  = "Wall brush"
)

// HistoryBrushes has the state that each brush draws.
var HistoryBrushes = map[string]uint8{
	CellBrushCommand:  1,
	MarkedCellCommand: session.MarkedAlive,
	MarkBrushCommand:  session.MarkedDead,
	WallBrushCommand:  session.Wall,
}

var (
	errNoHistory      = errors.New("only a History rule has marks, walls and an envelope: Shift+H switches it on")
	errCannotKeepMark = errors.New("only a Life-like rule without B0 can keep a history")
)

// CanKeepHistory reports whether a rule has History, or could have.
func CanKeepHistory(r rule.Rule) bool {
	_, err := r.WithHistory()
	return err == nil
}

func (s *Setup) historyCommands() []command.Command {
	withHistory := func() error { return command.Require(s.Doc.Rule().Family() == rule.History, errNoHistory) }
	brush := func(name, key, help string) command.Command {
		return command.Command{
			Group: command.History, Name: name, Keys: []string{key},
			Help: help,
			When: withHistory,
			Do:   func() { s.Editor.ChooseBrush(HistoryBrushes[name]) },
		}
	}
	return []command.Command{
		{
			Group: command.History, Name: HistoryCommand, Keys: []string{"Shift+H"},
			Help: "Leave an envelope wherever cells have lived, or drop it with all marks and walls",
			Also: "LifeHistory trace",
			When: func() error { return command.Require(CanKeepHistory(s.Doc.Rule()), errCannotKeepMark) },
			Do:   s.toggleHistory,
		},
		brush(CellBrushCommand, "E", "Draw ordinary live cells"),
		brush(MarkedCellCommand, "Shift+K", "Draw live cells that leave a mark when they die"),
		brush(MarkBrushCommand, "K", "Draw marks, which stay as cells come and go on them"),
		brush(WallBrushCommand, "J", "Draw walls, which kill the live cells beside them"),
		{
			Group: command.History, Name: WipeCommand, Keys: []string{"Shift+W"},
			Help: "Forget where cells have lived. Marks and walls stay",
			Also: "clear erase",
			When: withHistory,
			Do:   s.wipeEnvelope,
		},
	}
}

func (s *Setup) toggleHistory() {
	was, wasColored := s.Doc.Rule(), s.Doc.World().Colored()
	next, news := was.WithoutHistory(), "History is off, and only the live cells are left. Ctrl+Z takes it back."
	if next == was {
		next, _ = was.WithHistory() // The command applies only if it can.
		news = "History is on: cells now leave an envelope where they have lived."
	}
	if !s.Doc.Notices.Report(s.Doc.Edit().SetRule(next)) {
		return
	}
	if wasColored {
		news += " It has no place for their own colours, which Ctrl+Z brings back."
	}
	s.Editor.SetBrush(1)
	s.Doc.Notices.Tell(news)
}

func (s *Setup) wipeEnvelope() {
	if s.Doc.Notices.Report(s.Doc.Edit().WipeEnvelope()) {
		s.Doc.Notices.Tell("The envelope starts again from here. Ctrl+Z brings the old one back.")
	}
}

// ChangeConditions is ChangeRule for the rule of a draft. It keeps History on.
func (s *Setup) ChangeConditions(r rule.Rule) {
	var err error
	if s.Doc.Rule().Family() == rule.History {
		r, err = r.WithHistory()
	}
	if s.Doc.Notices.Report(err) {
		s.ChangeRule(r)
	}
}

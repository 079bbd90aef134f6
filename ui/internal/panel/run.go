package panel

import (
	"math"

	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/base/paint"
	"github.com/lifegl/lifegl/ui/internal/answers"
	"github.com/lifegl/lifegl/ui/internal/document"
	"github.com/lifegl/lifegl/ui/internal/notice"
	"github.com/lifegl/lifegl/ui/internal/playback"
	"github.com/lifegl/lifegl/ui/internal/session"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// The player's commands that several panels have a button for.
const (
	playCommand = "Play or pause"
	nextCommand = "Next generation"
)

// playOrPause returns the look of playCommand's button.
func playOrPause(player *playback.Player) (label string, icon widget.Icon) {
	if player.Playing() {
		return "Pause", widget.PauseIcon
	}
	return "Play", widget.PlayIcon
}

// Run is the menu's section for moving through time.
type Run struct {
	*Kit
	Doc    *document.Document
	Player *playback.Player
}

// Main is a Section.
func (p *Run) Main(column *widget.Column) {
	p.playRow(column)
	p.commandRow(p.UI.Row(column, menuRow),
		commandButton{command: "Reset"},
		commandButton{command: "Clear"},
		commandButton{command: "Random"},
		commandButton{command: identifyCommand})
	p.speedRow(column)
	column.Cut(p.UI.Px(widget.Gap))
}

const timeHeading = "Time"

// More is a Section.
func (p *Run) More(column *widget.Column) {
	if !p.foldingHeading(column, timeHeading) {
		return
	}
	p.timelineRow(column)
	p.stepRow(column)
	cells := p.UI.Split(p.UI.Row(column, 18), 100, 0)
	p.checkbox(cells[0], "Accelerate", p.Settings.Accelerate)
	p.checkbox(cells[1], answers.PauseCommand, p.Settings.PauseWhenSettled)
	p.commandRow(p.UI.Row(column, menuRow),
		commandButton{command: "Start from here"},
		commandButton{graphCommand, widget.Button{Label: "Graph…"}})
	p.engineRow(column)
	lines := column.Cut(2 * p.UI.Small.Height)
	p.UI.Touch("Engine", lines, widget.Tip{Text: notice.Sentence(p.Doc.World().Announcement())})
	text := widget.ColumnIn(lines)
	p.paintLine(text, "Rate", p.rate())
	p.paintLine(text, "Now", p.Doc.World().EngineName()+": "+p.Doc.World().Device())
}

func (p *Run) playRow(column *widget.Column) {
	first, now, _ := p.Doc.Session.Timeline()
	noWayBack := now == first || p.Doc.Session.TooBig()
	label, icon := playOrPause(p.Player)
	p.commandRow(p.UI.Row(column, 32),
		commandButton{"Back", widget.Button{Label: "Back", Icon: widget.BackIcon, Disabled: noWayBack}},
		commandButton{playCommand, widget.Button{ID: "Play", Label: label, Icon: icon, Primary: true}},
		commandButton{nextCommand, widget.Button{Label: "Next", Icon: widget.NextIcon}})
}

// slider is a labelled slider, from 0 to 1, with its value in words.
type slider struct {
	label, value string
	position     float64
	tip          widget.Tip
	move         func(position float64)
}

func (p *Kit) sliderRow(column *widget.Column, s slider) {
	cells := p.labelled(column.Cut(p.UI.Px(20)), s.label, 0, 56)
	if position, touch := p.UI.Slider(s.label, cells[0], s.position, widget.Accent, s.tip); touch.Dragged {
		s.move(position)
	}
	p.UI.Label(cells[1], p.UI.Body, paint.Right, widget.Text, s.value)
}

func (p *Run) speedRow(column *widget.Column) {
	p.sliderRow(column, slider{
		label:    "Speed",
		value:    p.Player.SpeedText(),
		position: p.Player.SpeedPosition(),
		tip:      widget.Tip{Text: "Steps a second", Keys: p.Registry.KeysOf("Faster", "Slower")},
		move:     p.Player.SetSpeedPosition,
	})
}

func (p *Run) timelineRow(column *widget.Column) {
	first, now, last := p.Doc.Session.Timeline()
	timeline := slider{
		label:    "Timeline",
		value:    "now",
		position: float64(now-first) / float64(max(last-first, 1)),
		tip: widget.Tip{
			Text: "Drag to replay the past, edits included",
			Keys: p.Registry.KeysOf("Back", nextCommand),
		},
		move: func(share float64) { p.Player.Scrub(between(first, last, share)) },
	}
	switch {
	case p.Doc.Session.Seeking():
		timeline.value = "wait…"
	case p.Doc.Session.TooBig():
		timeline.value = "too big"
		timeline.tip = widget.Tip{Text: notice.Sentence(session.ErrTooBig.Error())}
	case now < last:
		timeline.value = "−" + figures.Short(float64(last-now))
	}
	p.sliderRow(column, timeline)
	column.Cut(p.UI.Px(3))
}

// between returns the generation at a share of the way. A float cannot tell large ones apart,
// so it counts from the nearer end.
func between(first, last int64, share float64) int64 {
	if share < 0.5 {
		return first + int64(math.Round(share*float64(last-first)))
	}
	return last - int64(math.Round((1-share)*float64(last-first)))
}

func (p *Run) stepRow(column *widget.Column) {
	const smaller, larger = "Smaller step", "Larger step"
	cells := p.labelled(p.UI.Row(column, menuRow), "Step", 22, 0, 22, 60)
	p.Registry.Button(cells[0], smaller, widget.Button{Label: "−", ID: smaller, Disabled: p.Player.Step() == 1})
	entry := widget.Entry{ID: "Step", Value: p.Player.StepText(), Tip: widget.Tip{
		Text: "The generations that Next, Back and Play move by, such as 30, 1e6 or 2^20",
		Keys: p.Registry.KeysOf(smaller, larger),
	}}
	valueField(p.Kit, column, cells[1], entry, playback.ParseStep, p.Player.SetStep)
	p.Registry.Button(cells[2], larger, widget.Button{Label: "+", ID: larger})
	p.Registry.Button(cells[3], goToCommand, widget.Button{Label: "Go to…"})
}

// rate says how fast the world moves. Cells a second mean nothing for an engine that skips generations.
func (p *Run) rate() string {
	if p.Player.Playing() {
		generations, cells := p.Player.Rates()
		if p.Doc.World().SkipsGenerations() {
			return figures.Short(generations) + " generations/s"
		}
		return figures.Short(generations) + " generations/s, " + figures.Short(cells) + " cells/s"
	}
	if progress, waiting := p.Player.Progress(); waiting {
		return figures.Short(progress.Pace) + " generations/s"
	}
	return "paused"
}

package panel

import (
	"image"

	"github.com/lifegl/lifegl/internal/base/paint"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/ui/internal/document"
	"github.com/lifegl/lifegl/ui/internal/editor"
	"github.com/lifegl/lifegl/ui/internal/playback"
	"github.com/lifegl/lifegl/ui/internal/settings"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// Sizes in layout units.
const (
	toolbarHeight = 36
	toolSide      = 26
	swatchWidth   = 20
	toolGap       = 3
	groupGap      = 9
)

// Toolbar is the bar above the canvas: the tools, and what can be done to the selection or the ghost.
type Toolbar struct {
	*Kit
	Menu     *Menu
	Identify *Identify
	Tabs     Tabs
	Doc      *document.Document
	// Palette, unless it is nil, has the colours to paint with.
	Palette *patterns.Palette
	Editor  *editor.Editor
	Player  *playback.Player
}

// Canvas is the part of the window that the panels, the tabs and the bar's first row leave.
func (p *Toolbar) Canvas() image.Rectangle {
	r := p.Menu.Canvas()
	r.Min.Y = min(p.strip().Max.Y+p.UI.Px(toolbarHeight), r.Max.Y-1)
	r.Max.X = max(r.Max.X-p.Identify.width(), r.Min.X+1)
	return r
}

// Uncovered is the part of the canvas that no row lies over.
func (p *Toolbar) Uncovered() image.Rectangle {
	bar, _ := p.arrange()
	r := p.Canvas()
	r.Min.Y = bar.Max.Y
	return r
}

// Layout lays out the bar, and keeps the pointer there from reaching the cells beneath.
func (p *Toolbar) Layout() {
	bar, buttons := p.arrange()
	p.UI.Canvas.Fill(bar, widget.Panel)
	p.UI.Cover("Toolbar", bar)
	defer p.layOutTabs() // It comes last, because it may show another tab.
	for _, b := range buttons {
		if b.command == "" {
			p.swatch(b.place, b.color)
			continue
		}
		p.Registry.Button(b.place, b.command, widget.Button{
			ID:     b.command,
			Label:  b.label,
			Icon:   b.icon,
			Tip:    widget.Tip{Text: b.command + ". " + p.Registry.Named(b.command).Help},
			Chosen: p.isOn(b.command),
		})
	}
	if p.Menu.Hidden() && len(buttons) > 0 {
		p.readout(bar, buttons[len(buttons)-1].place)
	}
}

// swatch chooses the colour that is painted with.
func (p *Toolbar) swatch(r image.Rectangle, color patterns.Color) {
	tip := widget.Tip{Text: "Paint with " + color.String() + ". The Paint swatch in the menu picks any other colour"}
	if p.UI.Item("Paint "+color.String(), r, false, tip) {
		p.Settings.Cell = settings.Color(color)
	}
	side := min(r.Dx(), r.Dy())
	disc := widget.Centered(r, side, side)
	if color == patterns.Color(p.Settings.Cell) {
		p.UI.Canvas.Round(disc, side/2, widget.Text)
		p.UI.Canvas.Round(disc.Inset(p.UI.Px(1)), side/2, widget.Panel)
	}
	p.UI.Canvas.Round(disc.Inset(p.UI.Px(3)), side/2, paint.RGB(color))
}

type placedButton struct {
	toolButton
	place image.Rectangle
}

// arrange fills the bar. In a narrow window the bar goes on in more rows, over the top third of the
// canvas at most. The canvas keeps its size, so that the cells do not jump when the buttons change.
func (p *Toolbar) arrange() (bar image.Rectangle, buttons []placedButton) {
	room := p.Menu.Canvas()
	bar = widget.Rect(image.Pt(room.Min.X, p.strip().Max.Y), room.Dx(), p.UI.Px(toolbarHeight))
	side := p.UI.Px(toolSide)
	margin := (bar.Dy() - side) / 2
	at := bar.Min.Add(image.Pt(margin, margin))
	for _, group := range p.groups() {
		for i, button := range group {
			needed := p.width(button)
			// A group stays in one row, if any row can hold it.
			if i == 0 && p.width(group...) <= bar.Dx()-2*margin {
				needed = p.width(group...)
			}
			if at.X+needed > bar.Max.X-margin {
				at = image.Pt(bar.Min.X+margin, bar.Max.Y)
				if at.Y+side+margin > room.Dy()/3 {
					return bar, buttons
				}
				bar.Max.Y += side + margin
			}
			buttons = append(buttons, placedButton{button, widget.Rect(at, p.width(button), side)})
			at.X += p.width(button) + p.UI.Px(toolGap)
		}
		at.X += p.UI.Px(groupGap - toolGap)
	}
	return bar, buttons
}

// width is that of buttons side by side, in pixels.
func (p *Toolbar) width(buttons ...toolButton) int {
	total := p.UI.Px(toolGap) * (len(buttons) - 1)
	for _, b := range buttons {
		if b.command == "" {
			total += p.UI.Px(swatchWidth)
			continue
		}
		total += max(p.UI.Body.Width(b.label)+p.UI.Px(14), p.UI.Px(toolSide))
	}
	return total
}

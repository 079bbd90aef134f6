package panel

import (
	"fmt"
	"image"

	"github.com/lifegl/lifegl/internal/base/paint"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/settings"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// colorSetting is a colour that the user can pick.
type colorSetting struct {
	name string
	get  func() patterns.Color
	set  func(patterns.Color)
}

func (p *View) cellColor() colorSetting {
	if view.BringsColors(p.Doc.Rule()) {
		return p.stateColor("Cells", 1)
	}
	return colorSetting{
		name: "Cells",
		get:  func() patterns.Color { return patterns.Color(p.Settings.Cell) },
		set:  func(to patterns.Color) { p.Settings.Cell = settings.Color(to) },
	}
}

func (p *View) stateColor(name string, state uint8) colorSetting {
	return colorSetting{
		name: name,
		get:  func() patterns.Color { return p.Settings.ColorOf(p.Doc.Rule(), state) },
		set:  func(to patterns.Color) { p.Settings.SetColor(p.Doc.Rule(), state, to) },
	}
}

// colorRow reads "Cells ... on ...". Under three states, there are two kinds of cell.
func (p *View) colorRow(column *widget.Column) {
	label := "Cells"
	if p.Doc.World().Colored() {
		label = "Paint"
	}
	cells := p.labelled(p.UI.Row(column, menuRow), label, 0, 48, 80)
	if p.Doc.Rule().Family() == rule.ThreeState {
		for i, half := range p.UI.SplitEvenly(cells[0], 2) {
			p.stateSwatch(half, uint8(i+1))
		}
	} else {
		p.swatch(cells[0], p.cellColor(), "The colour of live cells. In Colour mode, the colour that you paint with")
	}
	p.UI.Label(cells[1], p.UI.Body, paint.Middle, widget.Muted, "on")
	p.swatch(cells[2], p.stateColor("Background", 0), "The background: the colour of empty cells")
}

func (p *View) swatch(r image.Rectangle, color colorSetting, help string) {
	if p.UI.Swatch(color.name, r, paint.RGB(color.get()), widget.Tip{Text: help}) {
		p.showPicker(color, r)
	}
}

// stateSwatch shows a state's colour, and opens the picker for it.
func (p *View) stateSwatch(r image.Rectangle, state uint8) {
	help := "Pick the colour of this state: " + p.Doc.Session.StateName(state)
	p.swatch(r, p.stateColor(fmt.Sprint("Colour of state ", state), state), help)
}

const usualColorsCommand = "Usual state colours"

func hexEntry(name string, color patterns.Color) widget.Entry {
	return widget.Entry{ID: name + " hex", Value: color.String(), Tip: fieldTip("A colour such as #ff8800 or green")}
}

// swatches are the picker's ready-made colours.
var swatches = []patterns.Color{
	view.DefaultStyle.Cell, 0xffffff, 0xff4060, 0xffa030, 0xffe040, 0x40ff90, 0x40a0ff, 0xc070ff,
	view.DefaultStyle.Background,
}

// showPicker does not dim the world, so that each colour is seen as it is picked.
func (p *View) showPicker(color colorSetting, opener image.Rectangle) {
	picked := widget.ToHSV(uint32(color.get()))
	p.Dialogs.Show(func() {
		if patterns.Color(picked.RGB()) != color.get() { // It was typed, chosen or put back.
			picked = widget.ToHSV(uint32(color.get()))
		}
		box := p.boxBeside(opener, 260, 276)
		p.UI.Box(box, widget.Panel, widget.Border)
		column := widget.ColumnIn(box.Inset(p.UI.Px(12)))
		title := p.UI.Split(p.UI.Row(column, 18), 0, 96)
		p.UI.Label(title[0], p.UI.Strong, paint.Left, widget.Text, color.name)
		if p.Settings.HasStateColors(p.Doc.Rule()) {
			p.Registry.Button(title[1], usualColorsCommand, widget.Button{Label: "Usual colours"})
		}
		if p.UI.Picker(column, &picked) {
			color.set(patterns.Color(picked.RGB()))
		}
		for i, cell := range p.UI.SplitEvenly(p.UI.Row(column, 22), len(swatches)) {
			if p.UI.Swatch(swatches[i].String(), cell, paint.RGB(swatches[i]), widget.Tip{}) {
				color.set(swatches[i])
			}
		}
		cells := p.UI.Split(p.UI.Row(column, widget.RowHeight), 0, 70)
		valueField(p.Kit, column, cells[0], hexEntry("Picker", color.get()), patterns.ParseColor, color.set)
		done := p.UI.Button(cells[1], widget.Button{Label: "Done", Primary: true}) || p.UI.TakeKey(widget.Enter)
		if done || p.Dialogs.Dismissed(box) {
			p.Dialogs.Close()
		}
	})
}

// boxBeside is beside the menu, and level with the control that opened it, as far as the window allows.
func (p *Kit) boxBeside(opener image.Rectangle, widthUnits, heightUnits int) image.Rectangle {
	width, height := p.UI.Px(widthUnits), p.UI.Px(heightUnits)
	x := min(p.UI.Px(MenuWidth+10), p.UI.Window.Max.X-width)
	y := min((opener.Min.Y+opener.Max.Y-height)/2, p.UI.Window.Max.Y-height-p.UI.Px(10))
	return widget.Rect(image.Pt(max(x, 0), max(y, 0)), width, height)
}

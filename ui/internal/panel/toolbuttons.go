package panel

import (
	"cmp"
	"slices"

	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/editor"
	"github.com/lifegl/lifegl/ui/internal/picture"
	"github.com/lifegl/lifegl/ui/internal/session"
	"github.com/lifegl/lifegl/ui/internal/setup"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// toolButton is a command with its look: an icon, or else a short label. Without a command, it is a colour.
type toolButton struct {
	command, label string
	icon           widget.Icon
	color          patterns.Color
}

// toolGroup is buttons that stand together in the toolbar.
type toolGroup []toolButton

var (
	// toolIcons is in the order of editor.ToolNames.
	toolIcons = [len(editor.ToolNames)]widget.Icon{
		widget.PointIcon, widget.DrawIcon, widget.LineIcon, widget.RectangleIcon, widget.SelectIcon, widget.PanIcon,
	}
	viewButtons = []toolGroup{
		{{command: "Undo", icon: widget.UndoIcon}, {command: "Redo", icon: widget.RedoIcon}},
		{{command: "Zoom out", icon: widget.MinusIcon}, {command: "Zoom in", icon: widget.PlusIcon}},
	}
	turnButtons = toolGroup{
		{command: "Rotate anticlockwise", icon: widget.AnticlockwiseIcon},
		{command: "Rotate clockwise", icon: widget.ClockwiseIcon},
		{command: "Flip left to right", icon: widget.FlipXIcon},
		{command: "Flip top to bottom", icon: widget.FlipYIcon},
	}
	selectionButtons = []toolGroup{turnButtons, {
		{command: "Advance the selection", label: "Step"},
		{command: "Advance the rest", label: "Step rest"},
	}, {
		{command: "Shrink to fit", label: "Shrink"},
		{command: "Fill", label: "Fill"},
		{command: "Paint the live cells", label: "Paint"},
		{command: "Clear inside", label: "Erase"},
		{command: "Clear outside", label: "Crop"},
	}, {
		{command: "Copy", label: "Copy"},
		{command: "Cut", label: "Cut"},
	}}
	ghostButtons = []toolGroup{turnButtons, {
		{command: "Advance the ghost", label: "Next phase"},
	}, {
		{command: editor.PasteModes[session.Or], label: "Or"},
		{command: editor.PasteModes[session.Copy], label: "Replace"},
		{command: editor.PasteModes[session.Xor], label: "Xor"},
	}, {
		{command: "Cancel the paste", label: "Cancel"},
	}}
	// idleButtons shows while there is neither a selection nor a ghost.
	idleButtons = []toolGroup{{
		{command: "Select all", label: "Select all"},
		{command: "Paste", label: "Paste"},
		{command: "Insert a part", label: "Insert…"},
	}}
)

// groups returns the toolbar's buttons. A small window drops the last ones, so the search, which reaches
// every command, comes early.
func (p *Toolbar) groups() []toolGroup {
	find := toolButton{command: "Find a command", icon: widget.SearchIcon}
	first := []toolGroup{{find}}
	if p.Menu.Hidden() {
		_, playIcon := playOrPause(p.Player)
		first = []toolGroup{
			{{command: "Menu", icon: widget.MenuIcon}, find},
			{{command: playCommand, icon: playIcon}, {command: nextCommand, icon: widget.NextIcon}},
		}
	}
	var tools toolGroup
	for i, name := range editor.ToolNames {
		tools = append(tools, toolButton{command: name, icon: toolIcons[i]})
	}
	actions := slices.Concat(idleButtons, p.ruleButtons())
	if p.Editor.Pasting() {
		actions = ghostButtons
	} else if !p.Editor.Selection().Empty() {
		actions = selectionButtons
	}
	return slices.Concat(first, viewButtons, []toolGroup{tools}, p.paints(), actions)
}

var historyButtons = toolGroup{
	{command: setup.HistoryCommand, label: "History"},
	{command: setup.CellBrushCommand, label: "Cell"},
	{command: setup.MarkedCellCommand, label: "Marked cell"},
	{command: setup.MarkBrushCommand, label: "Mark"},
	{command: setup.WallBrushCommand, label: "Wall"},
	{command: setup.WipeCommand, label: "Wipe"},
}

// ruleButtons are those that only some rules have.
func (p *Toolbar) ruleButtons() []toolGroup {
	r := p.Doc.Rule()
	switch {
	case r.Family() == rule.History:
		return []toolGroup{historyButtons}
	case setup.CanKeepHistory(r) && !p.Doc.World().Colored() && !p.Menu.Hidden(): // The readout needs the room.
		return []toolGroup{historyButtons[:1]}
	case p.Registry.Named(picture.IconsCommand).Refusal() == nil:
		return []toolGroup{{{command: picture.IconsCommand, label: "Icons"}}}
	}
	return nil
}

// isOn reports whether a button stands for a choice that is made.
func (p *Toolbar) isOn(command string) bool {
	brush, isBrush := setup.HistoryBrushes[command]
	switch {
	case isBrush:
		return brush == p.Editor.Brush()
	case command == setup.HistoryCommand:
		return p.Doc.Rule().Family() == rule.History
	case command == picture.IconsCommand:
		return !p.Settings.IconsHidden
	}
	return command == p.Editor.Tool() || command == p.Editor.PasteMode()
}

var usualPaints = patterns.Palette{0xff3348, 0xff9a2e, 0xffe033, 0x3ddc5f, 0x2ee6e0, 0x3d7bff, 0xb45cff, 0xffffff}

// paints is the palette, in Colour mode.
func (p *Toolbar) paints() []toolGroup {
	if !p.Doc.World().Colored() {
		return nil
	}
	const most = 16
	var swatches toolGroup
	colors := *cmp.Or(p.Palette, &usualPaints)
	for _, color := range colors[:min(len(colors), most)] {
		swatches = append(swatches, toolButton{color: color})
	}
	return []toolGroup{swatches}
}

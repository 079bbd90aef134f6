package ui

import (
	"errors"

	"github.com/lifegl/lifegl/ui/internal/answers"
	"github.com/lifegl/lifegl/ui/internal/camera"
	"github.com/lifegl/lifegl/ui/internal/command"
	"github.com/lifegl/lifegl/ui/internal/document"
	"github.com/lifegl/lifegl/ui/internal/editor"
	"github.com/lifegl/lifegl/ui/internal/panel"
	"github.com/lifegl/lifegl/ui/internal/picture"
	"github.com/lifegl/lifegl/ui/internal/playback"
	"github.com/lifegl/lifegl/ui/internal/setup"
)

// tab is the parts that each open world has to itself.
type tab struct {
	commands *command.Registry

	doc      *document.Document
	player   *playback.Player
	camera   *camera.Camera
	picture  *picture.Picture
	editor   *editor.Editor
	setup    *setup.Setup
	answers  *answers.Answers
	goTo     *panel.GoTo
	menu     *panel.Menu
	toolbar  *panel.Toolbar
	wind     *panel.Wind
	identify *panel.Identify
}

// newTab makes the parts, still without a world.
func (a *app) newTab() *tab {
	t := &tab{commands: command.NewRegistry(a.ui, a.notices), doc: &document.Document{Config: a.config}}
	t.player = playback.New(t.doc)
	t.camera = camera.New(t.doc)
	t.picture = picture.New(t.doc, t.camera, t.player)
	t.editor = editor.New(t.doc, t.camera)
	t.setup = &setup.Setup{Doc: t.doc, Camera: t.camera, Player: t.player, Editor: t.editor, Palette: a.soupPalette}
	t.answers = answers.New(t.doc, t.player)
	t.doc.UsePhoto = t.setup.StartFromPhoto
	t.doc.UseRule = t.setup.ChangeRule
	t.player.UndoFirst = t.editor.UndoShrink
	a.addPanels(t)
	t.commands.Add(a.tabCommands())
	return t
}

// addPanels also registers the commands. If two commands have one key and both apply, the one that is
// registered first gets it.
func (a *app) addPanels(t *tab) {
	kit := &panel.Kit{UI: a.ui, Registry: t.commands, Dialogs: a.dialogs, Notices: a.notices, Settings: &a.settings}
	rule := &panel.Rule{Kit: kit, Doc: t.doc, Setup: t.setup}
	view := &panel.View{Kit: kit, Doc: t.doc, Camera: t.camera}
	run := &panel.Run{Kit: kit, Doc: t.doc, Player: t.player}
	status := &panel.Status{Kit: kit, Player: t.player, Editor: t.editor}
	file := &panel.File{Kit: kit, Doc: t.doc, Picture: t.picture}
	chances := &panel.Chances{Kit: kit, Doc: t.doc, Player: t.player, Editor: t.editor}
	states := &panel.States{Kit: kit, Doc: t.doc, Editor: t.editor, View: view}
	modes := &panel.Modes{Kit: kit, Setup: t.setup}
	t.menu = &panel.Menu{
		Kit: kit, Openings: &a.openings,
		Main: []panel.Section{
			modes.Layout, run.Main, status.Layout, rule.Main, chances.Diagram, states.Layout, view.Main, file.Main,
		},
		More: []panel.Section{run.More, rule.More, chances.More, file.More, view.More},
	}
	t.goTo = &panel.GoTo{Kit: kit, Doc: t.doc, Player: t.player}
	t.identify = &panel.Identify{
		Kit: kit, Doc: t.doc, Answers: t.answers, Player: t.player, Editor: t.editor, Camera: t.camera, Menu: t.menu,
	}
	t.toolbar = &panel.Toolbar{
		Kit: kit, Menu: t.menu, Identify: t.identify, Tabs: a, Doc: t.doc, Editor: t.editor, Player: t.player,
		Palette: a.soupPalette,
	}
	t.wind = &panel.Wind{Kit: kit, Doc: t.doc, Toolbar: t.toolbar}
	t.player.MenuHidden = t.menu.Hidden

	for _, part := range []interface{ Commands() []command.Command }{
		t.editor,
		t.player,
		t.goTo,
		t.identify,
		t.answers,
		t.setup,
		t.camera,
		&panel.Presets{Kit: kit, Doc: t.doc, Setup: t.setup},
		rule,
		&panel.Browser{Kit: kit, Doc: t.doc},
		&panel.Library{Kit: kit, Doc: t.doc, Editor: t.editor, Thumbnails: a.thumbnails},
		&panel.Palette{Kit: kit, Doc: t.doc, Menu: t.menu, Setup: t.setup},
		&panel.Help{Kit: kit},
		t.menu,
		t.doc,
		t.picture,
		&panel.Notes{Kit: kit, Doc: t.doc},
		&panel.Graph{Kit: kit, Doc: t.doc, Player: t.player},
		view,
	} {
		t.commands.Add(part.Commands())
	}
}

// interrupt stops what the user was doing, before a question or another tab takes over.
func (t *tab) interrupt() {
	t.player.Pause()
	t.editor.DropGesture()
}

// close keeps any edits that were neither saved nor discarded, and frees the world.
func (t *tab) close(notify func(string)) error {
	defer t.doc.Session.Close()
	t.answers.Close()
	return errors.Join(t.picture.Close(), t.doc.CloseRecovery(notify))
}

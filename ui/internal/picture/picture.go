// Package picture draws the world as the camera sees it, for the window, a PNG or a recording.
package picture

import (
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/lifegl/lifegl/internal/app/render"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/camera"
	"github.com/lifegl/lifegl/ui/internal/command"
	"github.com/lifegl/lifegl/ui/internal/document"
	"github.com/lifegl/lifegl/ui/internal/notice"
	"github.com/lifegl/lifegl/ui/internal/playback"
	"github.com/lifegl/lifegl/ui/internal/settings"
)

// samplingTime is the most that a frame spends on a huge world that is playing, which is
// then drawn from only some of its rows.
const samplingTime = 12 * time.Millisecond

// IconsCommand switches icons off and on.
const IconsCommand = "Icons"

var errNoIcons = errors.New("this rule has no icons: only some rule tables do, such as JvN29")

// Picture keeps the last sample of the world, which serves until the world or the view changes.
type Picture struct {
	doc      *document.Document
	camera   *camera.Camera
	player   *playback.Player
	settings *settings.Settings
	notices  *notice.Bar

	sampled   sampleKey
	blocks    view.Blocks
	recording *recording // nil unless recording

	iconsOf rule.Rule // without its world
	icons   *view.Icons
}

// sampleKey is all that a sample depends on.
type sampleKey struct {
	version int
	lattice view.Lattice
}

// New returns a picture that has sampled nothing yet.
func New(doc *document.Document, c *camera.Camera, player *playback.Player) *Picture {
	p := &Picture{doc: doc, camera: c, player: player, settings: doc.Settings, notices: doc.Notices}
	doc.OnShow(p.stopRecording)
	doc.OnShow(p.Forget)
	return p
}

// Commands lists the picture's commands.
func (p *Picture) Commands() []command.Command {
	return []command.Command{{
		Group: command.View, Name: "Grid", Keys: []string{"G"},
		Help: "Show or hide the grid lines, which are drawn close up",
		Do:   func() { p.settings.Grid = !p.settings.Grid },
	}, {
		Group: command.View, Name: "Trails", Keys: []string{"T"},
		Help: "Let moving cells leave fading trails, or stop that",
		Do:   func() { p.settings.Trails = !p.settings.Trails },
	}, {
		Group: command.View, Name: IconsCommand, Keys: []string{"Shift+C"},
		Help: "Show or hide a rule table's icons, which are drawn close up",
		When: func() error { return command.Require(p.ownIcons() != nil, errNoIcons) },
		Do:   func() { p.settings.IconsHidden = !p.settings.IconsHidden },
	}, {
		Group: command.File, Name: "Save a picture", Keys: []string{"Ctrl+P"},
		Help: "Save the view as a PNG",
		Do:   p.save,
	}, {
		Group: command.File, Name: RecordCommand, Keys: []string{"Ctrl+Shift+P"},
		Help: "Start recording the view, or stop and save it",
		Do:   func() { p.toggleRecording(RecordCommand, ".gif") },
	}, {
		Group: command.File, Name: RecordFilmCommand,
		Help: "Start recording the view as a film, which needs ffmpeg, or stop and save it",
		Also: "video movie",
		Do:   func() { p.toggleRecording(RecordFilmCommand, ".mp4") },
	}}
}

// Style is the look that the settings ask for.
func (p *Picture) Style() view.Style {
	style := view.Style{
		Colors:     p.settings.Colors(p.doc.Rule()),
		Background: p.settings.ColorOf(p.doc.Rule(), 0),
		Grid:       p.settings.Grid,
		Trails:     p.settings.Trails,
	}
	if !p.settings.IconsHidden {
		style.Icons = p.ownIcons()
	}
	return style
}

// ownIcons returns the rule's, or nil. If they are broken it says so, once.
func (p *Picture) ownIcons() *view.Icons {
	r := p.doc.Rule()
	r.World = rule.World{}
	if r != p.iconsOf {
		icons, err := view.IconsOf(r)
		p.iconsOf, p.icons = r, icons
		if err != nil {
			p.notices.Report(fmt.Errorf("the table %s runs without its icons: %w", r.Body(), err))
		}
	}
	return p.icons
}

func (p *Picture) frame(camera view.Camera) *view.Frame {
	frame := view.NewFrame(camera, p.doc.Rule().World, p.Style())
	if p.player.Moving() {
		frame.Lattice.Thinning = p.doc.World().Thinning(frame.Lattice, samplingTime)
		frame.Lattice.Playing = true
	}
	return frame
}

// Scene returns the world's part of what the window shows.
func (p *Picture) Scene() view.Scene {
	p.player.Counts() // This comes first, so that the brightness is judged by the same count.
	p.recordFrame()
	frame := p.frame(p.camera.View())
	key := sampleKey{version: p.doc.Session.Version, lattice: frame.Lattice}
	if key != p.sampled {
		p.sampled = key
		p.doc.World().Sample(frame.Lattice, &p.blocks)
	}
	return view.Scene{Frame: frame, Blocks: &p.blocks, Origin: p.camera.Canvas().Min}
}

// Forget drops the sample, whose world or texture is gone.
func (p *Picture) Forget() { p.sampled, p.blocks = sampleKey{}, view.Blocks{} }

// draw paints a frame off screen.
func (p *Picture) draw(frame *view.Frame, blocks *view.Blocks) (*image.RGBA, error) {
	p.sampled = sampleKey{} // On a GPU all blocks share a texture, so this overwrites the window's sample.
	return p.doc.World().NextPicture(frame, blocks)
}

func (p *Picture) save() {
	path := p.doc.Beside(".png")
	p.doc.GuardOverwrite(path, func() {
		picture, err := p.draw(view.NewFrame(p.camera.View(), p.doc.Rule().World, p.Style()), &p.blocks)
		if p.notices.Report(err) && p.notices.Report(render.SavePNG(path, picture)) {
			p.notices.Tell("Saved the view as " + path + ".")
		}
	})
}

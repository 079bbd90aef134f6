package ui

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/app/launch"
	"github.com/lifegl/lifegl/internal/app/sim"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/ui/internal/camera"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

type fakeClipboard struct{ text string }

func (c *fakeClipboard) Text() string        { return c.text }
func (c *fakeClipboard) SetText(text string) { c.text = text }

// driver is a user in front of an app that has no window.
type driver struct {
	*app
	t         *testing.T
	clipboard fakeClipboard
}

var desktop = screen{image.Pt(1280, 800), 1}

// open starts on a built-in name or a pattern's text, in a folder of its own.
func open(t *testing.T, source string) *driver { return openOn(t, sim.CPU, desktop, source) }

func openOn(t *testing.T, engine string, s screen, source string) *driver {
	t.Helper()
	t.Chdir(t.TempDir())
	e, err := sim.Open(engine, gpu.Options{})
	kit.Need(t, "an OpenGL 4.3 context", err)
	t.Cleanup(e.Close)
	d := &driver{t: t}
	d.app, err = newApp(viewerOf(t, source), e, s, &d.clipboard, filepath.Join(t.TempDir(), "settings.json"))
	kit.Must(t, err)
	t.Cleanup(func() {
		d.crash()
		for _, tab := range d.tabs {
			tab.answers.Close()
			tab.doc.Session.Close()
		}
	})
	d.scene()
	return d
}

// viewerOf is the launch of a window on a built-in name or a pattern's text.
func viewerOf(t *testing.T, source string) launch.Viewer {
	return launch.Viewer{File: &patterns.File{Pattern: pattern(t, source)}}
}

func pattern(t *testing.T, source string) *patterns.Pattern {
	if strings.Contains(source, "!") {
		file, err := patterns.Read(strings.NewReader(source), "the test", patterns.ReadOptions{History: true})
		kit.Must(t, err)
		return file.Pattern
	}
	return kit.Load(t, source)
}

func (d *driver) send(events ...widget.Event) {
	for _, event := range events {
		d.handle(event)
		d.pass(widget.Event{}, nil)
	}
	for d.player.Behind() {
		d.update()
	}
	d.scene()
}

// wait lets time pass in frames.
func (d *driver) wait(duration time.Duration) {
	const frame = 20 * time.Millisecond
	for range duration / frame {
		d.setClock(d.now.Add(frame))
		d.update()
	}
	d.scene()
}

// press takes keys such as "Ctrl+Shift+Z", "Space" or "]".
func (d *driver) press(keys ...string) {
	for _, key := range keys {
		event := widget.Event{Kind: widget.KeyDown}
		key, event.Control = strings.CutPrefix(key, "Ctrl+")
		key, event.Shift = strings.CutPrefix(key, "Shift+")
		event.Key = widget.Key(key)
		if len(key) == 1 && !event.Control && !event.Shift {
			d.write(strings.ToLower(key))
		} else {
			d.send(event)
		}
	}
}

// write sends what a keyboard does: a key for a letter or a space, and then the character.
func (d *driver) write(text string) {
	for _, char := range text {
		if upper := strings.ToUpper(string(char)); upper >= "A" && upper <= "Z" {
			d.handle(widget.Event{Kind: widget.KeyDown, Key: widget.Key(upper)})
		} else if char == ' ' {
			d.handle(widget.Event{Kind: widget.KeyDown, Key: widget.Space})
		}
		d.handle(widget.Event{Kind: widget.Char, Char: char})
	}
	d.send()
}

func (d *driver) moveTo(at image.Point) { d.send(widget.Event{Kind: widget.Move, At: at}) }

// dragThrough presses at the first point and releases at the last.
func (d *driver) dragThrough(how widget.Event, points ...image.Point) {
	d.moveTo(points[0])
	how.Kind, how.At = widget.Press, points[0]
	d.send(how)
	for _, how.At = range points {
		d.moveTo(how.At)
	}
	how.Kind = widget.Release
	d.send(how)
}

func (d *driver) clickAt(at image.Point) { d.dragThrough(widget.Event{}, at) }

func middleOf(r image.Rectangle) image.Point { return r.Min.Add(r.Size().Div(2)) }

// pixelOf returns the middle of a cell in the window.
func (d *driver) pixelOf(x, y int64) image.Point {
	return middleOf(d.camera.InWindow(camera.OneCell(patterns.Point{X: x, Y: y})))
}

// find scrolls a control into view, if need be after opening More, and returns where it is.
func (d *driver) find(id string) image.Rectangle {
	d.t.Helper()
	_, found := d.ui.Find(id)
	if _, canOpen := d.ui.Find("More…"); !found && canOpen {
		d.push("More…")
	}
	for range 200 {
		bounds, ok := d.ui.Find(id)
		if !ok {
			d.t.Fatalf("there is no control called %s", id)
		}
		if bounds.Visible == bounds.Rect {
			return bounds.Rect
		}
		over, notches := image.Pt(middleOf(bounds.Rect).X, d.ui.Window.Dy()/2), 1.0
		if bounds.Rect.Min.Y > over.Y {
			notches = -1
		}
		d.send(widget.Event{Kind: widget.Wheel, At: over, Notches: notches})
	}
	d.t.Fatalf("%s cannot be scrolled into view", id)
	return image.Rectangle{}
}

func (d *driver) push(ids ...string) {
	d.t.Helper()
	for _, id := range ids {
		d.clickAt(middleOf(d.find(id)))
	}
}

// slide drags a slider's knob to a share of its length.
func (d *driver) slide(id string, share float64) {
	d.t.Helper()
	track := d.find(id).Inset(d.ui.Px(6))
	to := image.Pt(track.Min.X+int(share*float64(track.Dx())), middleOf(track).Y)
	d.dragThrough(widget.Event{}, middleOf(track), to)
}

func (d *driver) enter(field, text string) {
	d.t.Helper()
	d.push(field)
	d.write(text)
	d.press("Enter")
}

// slideChance and typeChance set a chance such as p01, through its arrow.
func (d *driver) slideChance(name string, share float64) {
	d.t.Helper()
	d.push("Change " + name[1:])
	d.slide(name, share)
	d.push("Done")
}

func (d *driver) typeChance(name, text string) {
	d.t.Helper()
	d.push("Change " + name[1:])
	d.enter(name+" typed", text)
	d.push("Done")
}

// pickColor types a colour into the picker of a swatch.
func (d *driver) pickColor(swatch, color string) {
	d.t.Helper()
	d.push(swatch)
	d.enter("Picker hex", color)
	d.push("Done")
}

func (d *driver) world() *sim.Simulation { return d.doc.World() }

func (d *driver) state() *patterns.Pattern {
	p, err := d.world().Pattern()
	kit.Must(d.t, err)
	return p
}

// holds checks the whole world.
func (d *driver) holds(want *patterns.Pattern) {
	d.t.Helper()
	got := d.state()
	kit.SameCells(d.t, got.Cells, want.Cells)
	kit.Equal(d.t, "generation", got.Generation, want.Generation)
	kit.Equal(d.t, "rule", got.Rule, want.Rule)
}

func (d *driver) cellIs(x, y int64, want patterns.Cell) {
	d.t.Helper()
	kit.Equal(d.t, "cell", d.doc.Session.CellAt(patterns.Point{X: x, Y: y}), want)
}

func (d *driver) says(words string) {
	d.t.Helper()
	if !strings.Contains(d.notices.Text(), words) {
		d.t.Fatalf("got the notice %q, want one with %q", d.notices.Text(), words)
	}
}

func (d *driver) asks(want bool) {
	d.t.Helper()
	_, asking := d.ui.Find("Cancel")
	kit.Equal(d.t, "a question shows", asking, want)
}

func writeFile(t *testing.T, name, text string) {
	kit.Must(t, os.MkdirAll(filepath.Dir(name), 0o700))
	kit.Must(t, os.WriteFile(name, []byte(text), 0o600))
}

var (
	dead, alive = patterns.Cell{}, patterns.Cell{State: 1}
	blue, red   = patterns.Cell{State: 1}, patterns.Cell{State: 2}

	rightButton  = widget.Event{Button: widget.RightButton}
	middleButton = widget.Event{Button: widget.MiddleButton}
	withShift    = widget.Event{Shift: true}
)

const (
	emptyLife  = "x = 0, y = 0, rule = B3/S23\n!"
	threeState = "#CXRLE Pos=0,0\nx = 2, y = 1, rule = Tri/n01=0.3/n12=0.5/p20=0.25:T40,40\nAB!"
)

// population is the one that the window shows.
func (d *driver) population() int64 { return d.player.Counts().Population.Capped() }

package ui

import (
	"image"
	"strings"
	"time"

	"github.com/lifegl/lifegl/ui/internal/widget"
)

const (
	shortNotice = 6 * time.Second
	longNotice  = 15 * time.Second
)

// notice is a message at the foot of the canvas.
type notice struct {
	text    string
	problem bool
	until   time.Time
	label   string
	action  func()
}

func (a *app) tell(text string) { a.notice = notice{text: text, until: a.now.Add(shortNotice)} }

func (a *app) offer(text, label string, action func()) {
	a.notice = notice{text: text, until: a.now.Add(2 * longNotice), label: label, action: action}
}

// report shows an error, and returns whether there was none.
func (a *app) report(err error) bool {
	if err != nil {
		a.notice, a.changed = notice{text: sentence(err.Error()), problem: true, until: a.now.Add(longNotice)}, true
	}
	return err == nil
}

// sentence dresses a Go error message for the window. A leading file name keeps its case.
func sentence(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if text != "" && text[0] >= 'a' && text[0] <= 'z' && !strings.ContainsAny(first, ":./0123456789") {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	if !strings.HasSuffix(text, "?") {
		text += "."
	}
	return text
}

func sentences(texts []string) (dressed []string) {
	for _, text := range texts {
		dressed = append(dressed, sentence(text))
	}
	return dressed
}

func (a *app) noticeBar() {
	c, n, canvas := a.ui, a.notice, a.canvas()
	if n.text == "" {
		return
	}
	padding, button := c.Px(12), 0
	if n.action != nil {
		button = c.Strong.Width(n.label) + 3*padding
	}
	width := max(min(c.Body.Width(n.text), c.Px(620), canvas.Dx()-button-4*padding), c.Px(80))
	height := len(c.Body.Wrap(n.text, width))*c.Body.Height + 2*padding
	box := widget.Centered(image.Rect(canvas.Min.X, canvas.Max.Y-height-c.Px(16), canvas.Max.X, canvas.Max.Y-c.Px(16)), width+button+2*padding, height)
	border := widget.Border
	if n.problem {
		border = widget.Danger
	}
	c.Box(box, widget.Card, border)
	text := widget.Column{Rectangle: box.Inset(padding)}
	text.Max.X -= button
	c.Paragraph(&text, c.Body, widget.Text, n.text)
	if n.action == nil {
		return
	}
	place := widget.Centered(image.Rect(text.Max.X+padding, box.Min.Y, box.Max.X-padding/2, box.Max.Y), button-padding, c.Px(28))
	if c.Button(place, widget.Push{Label: n.label, Primary: true}) {
		a.notice = notice{}
		n.action()
	}
}

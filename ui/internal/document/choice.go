package document

import (
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/lifegl/lifegl/internal/base/paint"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/ui/internal/thumbnail"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// choicesIn returns the patterns that reading came across, if there were several.
func choicesIn(file *patterns.File, err error) []string {
	if several, ok := errors.AsType[*patterns.SeveralError](err); ok {
		return several.Choices
	}
	if err != nil {
		return nil
	}
	return file.Choices
}

// Each picture reads the input again. So only an input that is quick to read has pictures, and only of
// its small patterns.
const (
	quickRead     = 200 * time.Millisecond
	pictureMemory = 16 << 20
)

// Sizes in layout units.
const (
	choiceRow   = 64
	choiceFrame = 84
	choiceRows  = 9 // beyond which the list scrolls
)

// chooser is the dialog that lists the patterns of a text or an archive.
type chooser struct {
	*widget.Context
	choices      []string
	list         widget.List
	take         func(number int) // numbers start at 1
	read         Reader
	options      patterns.ReadOptions
	withPictures bool
	background   patterns.Color
	pictures     map[int]*image.RGBA // by number, and nil for a pattern that cannot be shown
}

// offer lists several patterns, and hands the number of the chosen one to take.
func (d *Document) offer(choices []string, read Reader, withPictures bool, take func(number int)) {
	c := &chooser{
		Context:      d.Dialogs.UI,
		choices:      choices,
		list:         widget.List{ID: "patterns"},
		take:         take,
		read:         read,
		options:      d.ReadOptions(),
		withPictures: withPictures,
		background:   patterns.Color(d.Settings.Background),
		pictures:     map[int]*image.RGBA{},
	}
	c.Blur()
	c.ScrollToTop(c.list.ID)
	title := fmt.Sprintf("Choose one of %d patterns", len(choices))
	d.Dialogs.ShowModal(title, 720, choiceFrame+choiceRow*min(len(choices), choiceRows), c.layout)
}

func (c *chooser) layout(body *widget.Column) {
	taken := c.TakeFreshKey(widget.Enter)
	c.list.Layout(c.Context, body.Rectangle, len(c.choices), choiceRow, func(i int, row image.Rectangle, chosen bool) {
		if c.row(row, i+1, chosen) {
			c.list.Chosen = i
			taken = true
		}
	})
	if taken {
		c.take(c.list.Chosen + 1)
	}
}

// row reports a click.
func (c *chooser) row(r image.Rectangle, number int, chosen bool) bool {
	text := c.choices[number-1]
	cells := c.Split(r, 32, choiceRow, 0)
	var tip widget.Tip
	if c.Body.Width(text) > cells[2].Dx() {
		tip.Text = text
	}
	clicked := c.Item(fmt.Sprint("Pattern ", number), r, chosen, tip)
	c.Label(cells[0], c.Body, paint.Right, widget.Muted, fmt.Sprint(number))
	c.Label(cells[2], c.Body, paint.Left, widget.Text, text)
	if c.Canvas != nil && c.withPictures {
		c.paintPicture(cells[1].Inset(c.Px(4)), number)
	}
	return clicked
}

// paintPicture ignores errors, because choosing the pattern says what is wrong with it.
func (c *chooser) paintPicture(r image.Rectangle, number int) {
	picture, tried := c.pictures[number]
	if !tried {
		c.options.Pick, c.options.MaxMemory = number, pictureMemory
		if file, err := c.read(c.options); err == nil {
			picture, _ = thumbnail.Draw(file.Pattern, 0, r.Dy(), c.background, pictureMemory)
		}
		c.pictures[number] = picture
	}
	if picture != nil {
		c.Canvas.Copy(r.Min, picture)
	}
}

package panel

import (
	"cmp"
	"errors"
	"image"
	"strings"

	"github.com/lifegl/lifegl/internal/base/paint"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
	"github.com/lifegl/lifegl/ui/internal/notice"
	"github.com/lifegl/lifegl/ui/internal/thumbnail"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// Sizes in layout units. The gallery has tiles, and a search has cards, with room for a description.
const (
	tileSide, narrowestTile = 116, 132
	cardSide, narrowestCard = 68, 380
)

// cards lays the matches out in rows under headings. Only those within the visible area are painted.
func (p *Library) cards(list *widget.Column, matches []libraryItem, visible image.Rectangle, isGallery bool) {
	height, across := cardSide+12, list.Dx()/p.UI.Px(narrowestCard)
	if isGallery {
		height, across = tileSide+34, p.search.Columns
	}
	var free []image.Rectangle // the places that are left in this row
	for i, item := range matches {
		if i == 0 || item.heading(isGallery) != matches[i-1].heading(isGallery) {
			p.heading(list, item.heading(isGallery))
			free = nil
		}
		if len(free) == 0 {
			free = p.UI.SplitEvenly(list.Cut(p.UI.Px(height)), across)
		}
		chosen, isSeen := p.search.IsChosen(p.UI, i, free[0]), free[0].Overlaps(visible)
		if isGallery {
			p.tile(free[0], item, chosen, isSeen)
		} else {
			p.card(free[0], item, chosen, isSeen)
		}
		free = free[1:]
	}
}

// heading is a category, except in a search, whose matches come by rank.
func (item libraryItem) heading(isGallery bool) string {
	switch {
	case isGallery:
		return item.Category
	case item.gollyFile == "":
		return "Built in"
	}
	return "Golly"
}

func (item libraryItem) id() string { return cmp.Or(item.gollyFile, item.Name) }

// tile is a picture above a name. Its second button shows while the pointer is on it.
func (p *Library) tile(r image.Rectangle, item libraryItem, chosen, isSeen bool) {
	c := p.UI
	column := widget.ColumnIn(r.Inset(c.Px(6)))
	square := widget.Centered(column.Cut(c.Px(tileSide)), c.Px(tileSide), c.Px(tileSide))
	corner := widget.Rect(image.Pt(square.Max.X-c.Px(58), square.Min.Y+c.Px(4)), c.Px(54), c.Px(22))
	look := p.thumbnail(item, square.Dx(), isSeen)
	tip := widget.Tip{Text: cmp.Or(item.Description, item.gollyFile), Keys: item.credit()}
	if look.Refusal != nil {
		tip.Text = notice.Explain(look.Refusal)
	}
	isOnCorner := c.Pointer.In(corner)
	if !isOnCorner && c.Item(item.id(), r, chosen, tip) {
		p.primary.do(item.read)
	}
	if !isSeen {
		return
	}
	p.paintThumbnail(square, look)
	c.Label(column.Rectangle, c.Body, paint.Middle, nameColor(look), item.Name)
	if c.Pointer.In(r) {
		p.secondButton(corner, item)
	}
}

func (p *Library) secondButton(r image.Rectangle, item libraryItem) {
	if p.UI.Button(r, widget.Button{ID: p.secondary.verb + " " + item.id(), Label: p.secondary.verb}) {
		p.secondary.do(item.read)
	}
}

func (item libraryItem) credit() string {
	if item.Discoverer == "" {
		return ""
	}
	return "Found by " + item.Discoverer
}

func nameColor(look thumbnail.Result) paint.Color {
	if look.Refusal != nil {
		return widget.Muted
	}
	return widget.Text
}

// card is a picture beside a name and a description.
func (p *Library) card(r image.Rectangle, item libraryItem, chosen, isSeen bool) {
	c := p.UI
	cells := c.Split(r, 0, 54, 10)
	if c.Item(item.id(), cells[0], chosen, widget.Tip{Text: item.gollyFile}) {
		p.primary.do(item.read)
	}
	p.secondButton(widget.Centered(cells[1], cells[1].Dx(), c.Px(menuRow)), item)
	if c.Canvas == nil || !isSeen {
		return
	}
	text := widget.ColumnIn(cells[0].Inset(c.Px(6)))
	look := p.thumbnail(item, c.Px(cardSide), isSeen)
	p.paintThumbnail(widget.Rect(text.Min, c.Px(cardSide), c.Px(cardSide)), look)
	text.Min.X += c.Px(cardSide + 12)
	c.Label(text.Cut(c.Strong.Height), c.Strong, paint.Left, nameColor(look), item.Name)
	c.Paragraph(text, c.Small, widget.Muted, cmp.Or(item.Description, strings.TrimPrefix(item.Category, "Golly: ")))
	if item.Discoverer != "" {
		c.Paragraph(text, c.Small, widget.Accent, item.credit())
	}
}

func (p *Library) thumbnail(item libraryItem, side int, isSeen bool) (look thumbnail.Result) {
	if isSeen {
		ground := patterns.Color(widget.ThemeNamed(p.Settings.Theme).Background)
		key := thumbnail.Key{Name: item.id(), Side: side, Ground: ground}
		options := p.Doc.ReadOptions()
		look, _ = p.Thumbnails.Get(key, func() thumbnail.Result { return item.draw(options, side, ground) })
	}
	return look
}

func (p *Library) paintThumbnail(square image.Rectangle, look thumbnail.Result) {
	c := p.UI
	c.Canvas.Fill(square, widget.Well)
	if look.Picture != nil {
		c.Canvas.Copy(square.Min, look.Picture)
	}
	if look.Refusal != nil {
		c.Canvas.Fill(square, widget.Panel.Alpha(150))
		band := image.Rect(square.Min.X, square.Max.Y-c.Px(20), square.Max.X, square.Max.Y)
		c.Canvas.Fill(band, widget.Card)
		c.Label(band, c.Small, paint.Middle, widget.Danger, "cannot run")
	}
}

const (
	// developedAge is the generations after which mixing colours, or chance, have made something to see.
	developedAge = 300
	// shapedAge is the same for a soup under Larger than Life.
	shapedAge = 40
	// thumbnailMemory is enough for all but a few of Golly's patterns, which then have no picture.
	thumbnailMemory = 128 << 20
)

// draw also finds out whether the pattern can run. If only its rule is at fault, its cells are still drawn.
func (item libraryItem) draw(options patterns.ReadOptions, side int, ground patterns.Color) (look thumbnail.Result) {
	options.MaxMemory, options.Trees = thumbnailMemory, true
	file, err := item.read(options)
	if err != nil && !errors.Is(err, remedy.MoreMemory) {
		look.Refusal = err
		options.Rule = "//256" // which has every state
		file, err = item.read(options)
	}
	if err != nil {
		return look
	}
	var age int64
	if file.Colored || file.Rule.Random() {
		age = developedAge
	} else if item.gollyFile == "" && file.Rule.Family() == rule.LargerThanLife {
		age = shapedAge
	}
	look.Picture, _ = thumbnail.Draw(file.Pattern, age, side, ground, thumbnailMemory) // A list can do without it.
	return look
}

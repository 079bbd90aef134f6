package document

import (
	"errors"
	"time"

	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/remedy"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/ui/internal/dialog"
	"github.com/lifegl/lifegl/ui/internal/notice"
)

// Reader reads a pattern, as often as it is asked to.
type Reader func(patterns.ReadOptions) (*patterns.File, error)

// OpenFile opens a file, a built-in name or an apgcode. A rule table's file becomes the world's rule.
func (d *Document) OpenFile(path string) {
	if isTableFile(path) {
		d.openTable(path)
		return
	}
	d.Open(path, func(options patterns.ReadOptions) (*patterns.File, error) { return patterns.Load(path, options) })
}

// Open replaces the world with a pattern. It reads before it asks about unsaved edits, so that a bad
// file costs no question. A photograph is a fresh start instead, which Undo can take back.
func (d *Document) Open(path string, read Reader) {
	options := d.ReadOptions()
	options.Trees = sim.TakesTrees(d.Engine.Name())
	options.Picture.PhotoSide = photoSide
	if d.World().Colored() {
		options.Color = new(patterns.Color(d.Settings.Cell))
	}
	d.Read(read, options, func(file *patterns.File) {
		if !file.Photo {
			d.GuardUnsaved("opening another pattern", func() { d.Notices.Report(d.Show(file, path, nil)) })
		} else if d.UsePhoto(file.Pattern) {
			d.Label().Name = d.noteOpened(path)
			d.Label().OpenedAs = d.Label().Name
		}
	})
}

// photoSide is the most cells along a photograph. With more, its cells would be smaller than the window's pixels.
const photoSide = 720

// Read closes any dialog and hands a pattern to use, or else says what is wrong with it. If the input
// holds several patterns, the user chooses one. If lifegl cannot run the pattern's rule, the user is
// offered the world's. An apgcode without a rule takes the world's unasked.
func (d *Document) Read(read Reader, options patterns.ReadOptions, use func(*patterns.File)) {
	began := time.Now()
	file, err := read(options)
	if choices := choicesIn(file, err); choices != nil {
		d.offer(choices, read, time.Since(began) < quickRead, func(number int) {
			options.Pick = number
			d.Read(read, options, use)
		})
		return
	}
	if err == nil && file.Format == "apgcode" && file.RuleAssumed {
		options.Rule = d.ruleFor(file.Cells.Bounds())
		file, err = read(options)
	}
	if err == nil && options.Color != nil && file.Rule.Validate(true) != nil {
		options.Color = nil // This rule cannot run in colour.
		file, err = read(options)
	}
	if errors.Is(err, remedy.OtherRule) {
		options.Rule = d.ruleOption()
		if file, errAgain := read(options); errAgain == nil {
			d.Dialogs.Ask("Use its cells under "+caption(d.Rule().Body())+"?", notice.Explain(err),
				dialog.Answer{Label: "Use them", Act: func() { use(file) }})
			return
		}
	}
	if d.Notices.Report(err) {
		d.Dialogs.Close()
		use(file)
	}
}

// ruleFor is the world's rule, for cells that bring none. It lacks the world's edges if they would not fit.
func (d *Document) ruleFor(cells patterns.Rect) string {
	if patterns.Centered(cells.Width, cells.Height).CheckFit(d.Rule().World) != nil {
		return d.ruleOption()
	}
	return d.ruleOption() + d.Rule().World.String()
}

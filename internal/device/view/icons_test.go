package view

import (
	"fmt"
	"image"
	"strings"
	"testing"

	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

func tableWithIcons(t *testing.T, neighbourhood, icons string) rule.Rule {
	r, err := rule.ParseTable("Test", "@TABLE\nn_states:4\nneighborhood:"+neighbourhood+"\nsymmetries:none\n"+
		"@COLORS\n0 0 0 40\n1 200 0 0\n2 0 200 0\n3 0 0 200\n@ICONS\n"+icons)
	kit.Must(t, err)
	return r
}

// xpm has an icon for each letter, which is on its diagonal.
func xpm(side int, letters string, colors ...string) string {
	const head = "XPM\n/* a comment */\n\"%d %d %d 1\"\n\". c #000000\"\n"
	text := fmt.Sprintf(head, side, side*len(letters), len(colors)+1)
	for _, color := range colors {
		text += `"` + color + "\",\n"
	}
	for _, letter := range letters {
		for y := range side {
			text += `"` + strings.Repeat(".", y) + string(letter) + strings.Repeat(".", side-1-y) + "\"\n"
		}
	}
	return text
}

// paintCell draws a world that has just the cell (0, 0), in a picture of so many cells a side.
func paintCell(r rule.Rule, state uint8, zoom, cells int, smooth bool) *image.RGBA {
	series := Series{Style: StyleOf(r), Smooth: smooth, Sample: func(l Lattice, into *Blocks) {
		into.Reset(l)
		into.Inks[int(-l.Y)*l.Columns+int(-l.X)] = opaque | uint32(l.Colors.Of(r, state))
	}}
	camera := Camera{Size: image.Pt(zoom*cells, zoom*cells), Hexagonal: Hexagonal(r)}
	camera.Fit(patterns.Rect{Width: 1, Height: 1}, 1, MaxZoom)
	camera.Zoom = float64(zoom)
	return series.Take(camera).Paint(nil)
}

func rgbAt(picture *image.RGBA, x, y int) uint32 {
	return pixelAt(picture.Pix[y*picture.Stride:], x).rgb()
}

const testGround = 0x000028

func TestABitmapIsShownPixelForPixel(t *testing.T) {
	grey := xpm(31, "A", "A c #FFFFFF") + xpm(7, "AB", "A c #FFFFFFFFFFFF", "B c #808080")
	colored := xpm(15, "AB", "A c #FFFFFF", "B c #FF8000") + xpm(9, "?")
	for _, c := range []struct {
		icons string
		zoom  int
		state uint8
		want  uint32
	}{
		{grey, 8, 1, 0xc80000},
		{grey, 8, 2, 0x006413},
		{grey, 8, 3, 0x000078}, // The last icon serves for the rest.
		{grey, 32, 2, 0x00c800},
		{colored, 16, 1, 0xffffff},
		{colored, 16, 2, 0xff8000},
	} {
		picture := paintCell(tableWithIcons(t, "Moore", c.icons), c.state, c.zoom, 1, false)
		for y := 1; y < c.zoom; y++ { // The first row and column have the grid.
			for x := 1; x < c.zoom; x++ {
				want := uint32(testGround)
				if x == y {
					want = c.want
				}
				kit.Equal(t, fmt.Sprint("state ", c.state, " at ", c.zoom, ": ", x, y), rgbAt(picture, x, y), want)
			}
		}
	}
}

func TestIconsShowOnlyCloseUp(t *testing.T) {
	for _, name := range []string{"circles", "diamonds", "hexagons", "triangles"} {
		r := tableWithIcons(t, "Moore", "\n"+name+"\n")
		for _, smooth := range []bool{false, true} {
			near, far := paintCell(r, 1, 16, 1, smooth), paintCell(r, 1, 4, 1, smooth)
			kit.Equal(t, "inside "+name, rgbAt(near, 6, 10), 0xc80000)
			kit.Equal(t, "outside "+name, rgbAt(near, 14, 2), testGround)
			kit.Equal(t, "far out", rgbAt(far, 3, 1), 0xc80000)
		}
	}
}

func TestOnHexagonsAnIconPointsAtTheSameNeighbour(t *testing.T) {
	picture := paintCell(tableWithIcons(t, "hexagonal", xpm(7, "A", "A c #FFFFFF")), 1, 70, 2, false)
	// The south-east neighbour lies one row down, and half a hexagon to the right.
	for at, want := range map[image.Point]uint32{
		{81, 90}: 0xc80000, {58, 50}: 0xc80000, {95, 90}: testGround, {58, 90}: testGround,
	} {
		kit.Equal(t, fmt.Sprint("the pixel at ", at), rgbAt(picture, at.X, at.Y), want)
	}
}

func TestBuiltInIconsPointTheWayThatTheirStatesAreNamed(t *testing.T) {
	ways := map[string]image.Point{"east": {1, 0}, "north": {0, -1}, "west": {-1, 0}, "south": {0, 1}}
	pointing := 0
	for _, name := range []string{"JvN29", "Langtons-Ant"} {
		r := kit.Rule(t, name)
		for state := uint8(1); int(state) < r.States(); state++ {
			words := strings.Fields(r.StateName(state))
			way, points := ways[words[len(words)-1]]
			if !points {
				continue
			}
			pointing++
			picture := paintCell(r, state, 100, 1, false)
			isFigure := func(ahead, aside int) bool {
				at := image.Pt(50, 50).Add(way.Mul(ahead)).Add(image.Pt(way.Y, way.X).Mul(aside))
				return rgbAt(picture, at.X, at.Y) != rgbAt(picture, 2, 2)
			}
			narrows := isFigure(34, 0) && !isFigure(34, 14) && isFigure(5, 14) && isFigure(5, -14)
			kit.Equal(t, r.StateName(state)+" narrows towards its tip", narrows, true)
		}
	}
	kit.Equal(t, "states with a direction", pointing, 24)
}

func TestBrokenIconsAreExplained(t *testing.T) {
	sound := xpm(7, "A", "A c #FFFFFF")
	for text, want := range map[string]string{
		"XPM\n":                                     "empty",
		"XPM\n\"7 -7 2 1\"\n":                       "is not a width",
		"XPM\n\"7 7 9223372036854775807 1\"\n":      "ends before",
		strings.Replace(sound, "7 7", "7 8", 1):     "no multiple",
		strings.Replace(sound, "7 7", "7 14", 1):    "ends before",
		strings.Replace(sound, "2 1", "2 3", 1):     "1 or 2 letters",
		strings.Replace(sound, "#FFFFFF", "red", 1): "not a colour",
		strings.Replace(sound, "A......", "A", 1):   "row 1 has 1 letters",
		strings.Replace(sound, ".A.", ".Z.", 1):     `row 2 has "Z"`,
	} {
		icons, err := IconsOf(tableWithIcons(t, "Moore", text))
		kit.Refuses(t, err, "@ICONS", want)
		kit.Equal(t, "icons", icons, nil)
	}
}

func TestGollysIconsAreRead(t *testing.T) {
	withIcons := 0
	for _, path := range kit.GollyFiles(t, "../Rules", ".rule") {
		r, err := rule.LoadTable(path)
		if err != nil { // Some files have only colours and icons, for other rules.
			continue
		}
		icons, err := IconsOf(r)
		kit.Must(t, err)
		if icons != nil {
			withIcons++
		}
	}
	kit.Equal(t, fmt.Sprint(withIcons, " have icons"), withIcons >= 15, true)
}

func BenchmarkIcons(b *testing.B) {
	r := kit.Rule(b, "JvN29")
	frame := NewFrame(Camera{Size: image.Pt(1920, 1080), Zoom: 16}, r.World, StyleOf(r))
	inks := make([]uint32, frame.Lattice.Columns*frame.Lattice.Rows)
	for i := range inks {
		inks[i] = opaque | uint32(i%r.States())
	}
	picture := frame.Paint(inks)
	for b.Loop() {
		frame.PaintOver(picture, inks)
	}
}

func FuzzIcons(f *testing.F) {
	f.Add(xpm(7, "AB", "A c #FFFFFF", "B c None"))
	f.Add("circles")
	f.Fuzz(func(t *testing.T, text string) {
		set, err := parseIcons(text, false)
		kit.Equal(t, "both icons and an error", set != nil && err != nil, false)
		if set != nil {
			drawn := sprites{spriteLook: spriteLook{side: 9}, set: set, palette: make(Palette, 255)}
			drawn.draw(1)
			drawn.draw(255)
		}
	})
}

//go:build cgo && drivers

package gpu

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/noise"
	"github.com/lifegl/lifegl/internal/device/glhook"
	"github.com/lifegl/lifegl/internal/device/kernels"
	"github.com/lifegl/lifegl/internal/device/small"
	"github.com/lifegl/lifegl/internal/device/tile"
	"github.com/lifegl/lifegl/internal/device/view"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/rule"
)

// These tests need a hardware driver that executes nothing. make verify-drivers runs them on several.

// compiler checks what the driver says of each shader that it compiles.
type compiler struct {
	*Device
	t       *testing.T
	subject string // the rule, and the kernel
	shader  string
	// chosen is false for a candidate that runs only if calibration finds it the fastest.
	chosen   bool
	reported map[string]bool // by shader
}

var (
	// The reports of radeonsi, iris and nouveau.
	statistics = regexp.MustCompile(`Shader Stats:|spills:fills|local: \d+, shared`)
	spills     = regexp.MustCompile(
		`Spilled VGPRs: [1-9]\d*|Scratch: [1-9]\d*|[1-9]\d*:\d+ spills:fills|local: [1-9]\d*`)
)

func openDriver(t *testing.T) *compiler {
	kit.Pretend(t, glhook.Pretence{InstantDispatch: true})
	c := &compiler{Device: open(t), t: t, chosen: true, reported: map[string]bool{}}
	if c.Software() {
		t.Fatalf("%s is no hardware driver", c.Name())
	}
	kit.WatchShaders(t, func(name string) {
		if name != "quad.vert" {
			c.shader = name
		}
	})
	onMessage := func(_, _, _, _ uint32, _ int32, message string, _ unsafe.Pointer) { c.checkReport(message) }
	gl.DebugMessageCallback(onMessage, nil)
	gl.DebugMessageControl(gl.DONT_CARE, gl.DONT_CARE, gl.DONT_CARE, 0, nil, true)
	gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
	return c
}

func (c *compiler) checkReport(message string) {
	if !statistics.MatchString(message) {
		return
	}
	c.reported[c.shader] = true
	line := fmt.Sprintf("%s under %s: %s", c.shader, c.subject, strings.TrimSpace(message))
	switch {
	case !spills.MatchString(message):
		c.t.Log(line)
	case c.chosen:
		c.t.Error("SPILL in " + line)
	default:
		c.t.Log("a spill, which calibration would see, in " + line)
	}
}

// backendFor has room for a few tiles.
func (c *compiler) backendFor(r rule.Rule, colored bool) *backend {
	c.subject = r.String()
	if colored {
		c.subject += " with colour"
	}
	b, err := c.NewBackend(tile.KindOf(r, colored), 9)
	kit.Must(c.t, err)
	b.Configure(r, 1)
	b.Grow(9, 9)
	return b.(*backend)
}

// finishWith releases a backend, which must have met no error.
func (c *compiler) finishWith(b *backend) {
	gl.Finish()
	kit.Must(c.t, b.Err())
	b.Release()
}

func (c *compiler) compileSteppers(r rule.Rule, colored bool) {
	method := tile.MethodOf(r, colored)
	tried := kernels.Candidates[method]
	if method == tile.Random {
		tried = kernels.WithSoftware(method) // which has a shader of its own
	}
	for _, k := range tried {
		kit.Must(c.t, c.SetKernel(Options{Kernel: k.Name}))
		b := c.backendFor(r, colored)
		c.subject += " in " + k.Name
		c.chosen = k == kernels.ForCards[method]
		b.Prepare(b.Limits().Depth)
		c.finishWith(b)
	}
	c.chosen = true
	kit.Must(c.t, c.SetKernel(Options{}))
}

// compileTools compiles all that a kind of tile needs beside stepping.
func (c *compiler) compileTools(r rule.Rule, colored bool) {
	b := c.backendFor(r, colored)
	slots := []tile.Slot{1}
	places := []tile.Place{{Slot: 1, Box: tile.Whole}}
	bulk := &tile.Bulk{Kind: b.kind}
	bulk.Resize(1)
	b.Fill(places, 0, noise.Soup{})
	b.Write(slots, 0, bulk)
	b.Read(slots, 0, bulk)
	b.Measure(slots, 0, colored, make([]tile.Summary, 1), make([]automaton.Count, b.groups.Len))
	b.Checksum(places, 0)
	for dx := range int32(2) {
		b.Copy(b, 0, []tile.Move{{From: 1, To: 2, Box: tile.Box{X0: 1, X1: 9, Y1: 9}, DX: dx}}, 0)
	}
	if b.Limits().Tallies {
		b.useOnGroups("tally.comp", "")
	}
	for level := range view.PageLevel + 1 {
		b.Sample(view.Lattice{Level: level, Columns: 1, Rows: 1}, []tile.Page{{Slot: 1}}, 0, new(view.Blocks))
	}
	c.finishWith(b)
}

// compileRanged plans a job, since the shaders that count are compiled only when there is one.
func (c *compiler) compileRanged(text string) {
	b := c.backendFor(kit.Rule(c.t, text), false)
	b.Prepare(1)
	job := &tile.Job{Window: tile.Whole}
	job.Slots[tile.Self] = 1
	b.Plan([]*tile.Job{job}, 1)
	for dx := range int32(2) { // whole words, and parts of them
		b.SetFinder(func(_, _ int64, _, _ int32) []tile.Move { return []tile.Move{{From: 1, Box: tile.Whole, DX: dx}} })
		b.method.beforeSection(b.jobList.sections[0], 0)
	}
	c.finishWith(b)
}

func (c *compiler) compileOtherFamilies() {
	const table = "n_states:%d\nneighborhood:Moore\nsymmetries:rotate4\n0,1,2,0,0,0,0,0,0,2"
	tables := []rule.Rule{kit.Rule(c.t, "Langtons-Ant"), kit.Rule(c.t, "JvN29"), kit.IntricateTable(c.t)}
	for _, states := range []int{5, 9, 64, 256} {
		r, err := rule.ParseTable("Wide", fmt.Sprintf(table, states))
		kit.Must(c.t, err)
		tables = append(tables, r)
	}
	for _, world := range []rule.World{{}, {Shape: rule.Box, Width: 300, Height: 300}} {
		for _, r := range tables {
			r.World = world
			b := c.backendFor(r, false)
			b.Prepare(1)
			c.finishWith(b)
		}
		for _, text := range []string{"LifeHistory", "B2-a3i45/S12History", "WireWorld"} {
			c.compileSteppers(kit.Rule(c.t, text+world.String()), false)
		}
	}
	for _, r := range append(tables, kit.Rule(c.t, "LifeHistory")) {
		c.compileTools(r, false)
	}
	for _, text := range []string{"Bosco", "R20,C256,S5-9,300,B7,NN:P300,300", "R500,C3,S5-9000,B7-800,NC"} {
		c.compileRanged(text)
	}
}

func (c *compiler) compileEnsemble(text string) {
	p := kit.Empty(c.t, text)
	shape, _ := small.ShapeOf(p)
	b := c.backendFor(p.Rule, false)
	pool := b.NewPool(shape, shape.MostBytes())
	kit.Must(c.t, pool.Advance([]small.Turn{{Rule: small.Prepare(p.Rule)}}, make([]small.Outcome, 1)))
	pool.Release()
	c.finishWith(b)
}

func (c *compiler) compilePictures() {
	c.subject = "any rule"
	for _, hexagonal := range []bool{false, true} {
		camera := view.Camera{Size: image.Pt(8, 8), Zoom: 8, Hexagonal: hexagonal}
		frame := view.NewFrame(camera, rule.World{}, view.DefaultStyle)
		blocks := new(view.Blocks)
		blocks.Reset(frame.Lattice)
		_, err := c.Paint(frame, blocks)
		kit.Must(c.t, err)
	}
	overlay := image.NewRGBA(image.Rect(0, 0, 8, 8))
	c.screen.drawOverlay(overlay, nil)
	_, err := c.Textbook(tile.Flat{Side: 4, Cells: make([]byte, 16)}, 1)
	kit.Must(c.t, err)
}

func TestDriverSpillsNothingThatIsChosen(t *testing.T) {
	c := openDriver(t)
	t.Log(c.Name())
	twoOrThreeStates := []string{
		"Life", "B1357/S0268", "B2/S34H", "tlife", "B2ce3aiy4q/S1e2-a3-i4t", kit.NoisyRule,
		"forest", "forest/V", "forest/wx=1", "forest/wy=1/H",
	}
	// The first has no ragged tile, and the second has those, walls or seams.
	for _, world := range []string{":T512,512", ":P300,300", ":K300*,300"} {
		for _, text := range twoOrThreeStates {
			c.compileSteppers(kit.Rule(t, text+world), false)
		}
		for _, text := range []string{"Life", "B2-a3i45/S12"} {
			c.compileSteppers(kit.Rule(t, text+world), true)
		}
	}
	for planes := 2; planes <= 8; planes++ {
		for _, text := range []string{"345/2/%d:T512,512", "345/2/%d:P300,300", "2-i3/2a3/%d:K300*,300"} {
			c.compileSteppers(kit.Rule(t, fmt.Sprintf(text, 1<<planes)), false)
		}
		c.compileTools(kit.Rule(t, fmt.Sprint("345/2/", 1<<planes)), false)
	}
	c.compileTools(rule.Life(), false)
	c.compileTools(rule.Life(), true)
	c.compileTools(kit.Rule(t, "forest"), false)
	c.compileOtherFamilies()
	for _, text := range ensembleSamples {
		c.compileEnsemble(text)
	}
	c.compilePictures()
	for _, name := range kit.Shaders(t) {
		if name != "quad.vert" && !c.reported[name] {
			t.Errorf("the driver gave no report of %s", name)
		}
	}
}

// A laptop's carve-out is 256 MiB under the shim, and a card's memory is gigabytes.
func TestDriverOffersAUsefulBudget(t *testing.T) {
	budget := open(t).DefaultMemory()
	if budget < 512<<20 || budget > 64<<30 {
		t.Errorf("the budget is %d MiB", budget>>20)
	}
}

// Only radeonsi tells a texture's real size, and only by printing it, so the test runs itself to listen.
func TestDriverPadsNoTexture(t *testing.T) {
	const slots = 1024
	if os.Getenv("AMDGPU_GPU_ID") == "" {
		t.Skip("this driver does not tell")
	}
	if os.Getenv("AMD_DEBUG") == "tex" {
		d := open(t)
		for planes := 1; planes <= 8; planes++ {
			s := textureArray{tiles: slots - 1}
			kit.Equal(t, "created", s.create(d.context, tile.Kind{Planes: planes}, d.limits.layers), true)
			s.release()
		}
		return
	}
	t.Setenv("AMD_DEBUG", "tex")
	printed, err := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name()).CombinedOutput()
	kit.Must(t, err)
	var got, want []int64
	for _, match := range regexp.MustCompile(`Surf: size=(\d+)`).FindAllSubmatch(printed, -1) {
		size, err := strconv.ParseInt(string(match[1]), 10, 64)
		kit.Must(t, err)
		if size > 1<<20 { // the others carry uploads
			got = append(got, size)
		}
	}
	for planes := 1; planes <= 8; planes++ {
		bank := slots * textureBytes(tile.Kind{Planes: planes})
		want = append(want, bank, bank)
	}
	kit.Equal(t, "the textures' bytes", fmt.Sprint(got), fmt.Sprint(want))
}

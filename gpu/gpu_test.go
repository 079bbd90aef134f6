//go:build cgo

package gpu

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/lifegl/lifegl/cpuref"
	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/device/glhook"
	"github.com/lifegl/lifegl/internal/device/glsl"
	"github.com/lifegl/lifegl/internal/device/kernels"
	"github.com/lifegl/lifegl/internal/device/small"
	"github.com/lifegl/lifegl/internal/device/tile"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

func open(t *testing.T) *Device {
	d, err := Open(Options{})
	kit.Need(t, "an OpenGL 4.3 context", err)
	t.Cleanup(d.Close)
	return d
}

func start(t *testing.T, d engine.Device, p *patterns.Pattern) *engine.World {
	w, err := engine.New(d, p, engine.Options{})
	kit.Must(t, err)
	t.Cleanup(w.Close)
	return w
}

// Every other test relies on this to turn a misuse of OpenGL into a failure.
func TestADriverComplaintBecomesAnError(t *testing.T) {
	w := start(t, open(t), kit.Load(t, "glider"))
	gl.Enable(gl.RGBA)
	kit.Refuses(t, w.Step(t.Context(), 1), "OpenGL on", "error 0x500")
	_, err := w.Pattern()
	kit.Refuses(t, err, "OpenGL on")
}

// With these limits, 56 tiles need several texture arrays, layers, dispatches a pass and parts of a batch.
func TestSmallLimitsChangeNoCell(t *testing.T) {
	for _, name := range []string{
		"Life", "colour", "Tri/n01=0.2/n12=0.3/p12=0.1/p20=0.3", "Tri/n12=0.3/n02=0.1/wx=1",
		"LifeHistory", "JvN29", "R2,C3,M1,S6..12,B7..9,NM",
	} {
		for _, k := range []kernels.Kernel{kernels.Wide, kernels.Group96} {
			t.Run(name+"/"+k.Name, func(t *testing.T) {
				d := open(t)
				kit.Must(t, d.SetKernel(Options{Kernel: k.Name}))
				d.limits = limits{groups: 16, storageBytes: 1024, layers: 2, textureBytes: 32 << 20}
				p := kit.Empty(t, "Life")
				p.Colored = name == "colour"
				if !p.Colored {
					p = kit.Empty(t, name)
				}
				w := start(t, d, p)
				for i := range int64(24) {
					area := patterns.Rect{X: 256*i - 10, Y: -10, Width: 20, Height: 20}
					soup := patterns.Soup{Area: area, Density: 0.5, RedShare: 0.3, Seed: uint64(i)}
					kit.Must(t, w.Fill(soup))
					kit.Must(t, cpuref.Fill(p, soup))
				}
				kit.Must(t, w.Step(t.Context(), 41))
				got, err := w.Pattern()
				kit.Must(t, err)
				want := kit.After(t, p, 41).Cells
				kit.SameCells(t, got.Cells, want)
				kit.Equal(t, "population", w.Population(), want.Population())
				kit.Equal(t, "checksum", w.Checksum(), want.Checksum())
			})
		}
	}
}

func TestGrowingKeepsEveryTexture(t *testing.T) {
	d := open(t)
	d.limits.firstArrayBytes = 0
	d.limits.textureBytes = 1 << 20
	opened, err := d.NewBackend(tile.Plain, 1000)
	kit.Must(t, err)
	defer opened.Release()
	b := opened.(*backend)
	b.Grow(20, 20)
	first := slices.Clone(b.arrays[0].textures)
	kit.Equal(t, "slots", b.Grow(500, 500), 500)
	kept := slices.Equal(b.arrays[0].textures, first) && gl.IsTexture(first[0])
	kit.Equal(t, "the first textures are kept", kept, true)
	for _, s := range b.arrays {
		kit.Equal(t, "a texture is within the limit", int64(s.slots())*textureBytes(tile.Plain) <= 1<<20, true)
	}
}

func TestAKindsBytesAreWhatItsTexturesTake(t *testing.T) {
	d := open(t)
	for _, kind := range []tile.Kind{tile.Plain, {Planes: 1, Colored: true}, {Planes: 2}, {Planes: 7}} {
		s := &textureArray{first: 1, tiles: 255}
		var texelBits int64
		kit.Equal(t, "created", s.create(d.context, kind, d.limits.layers), true)
		for _, id := range s.textures {
			gl.BindTexture(gl.TEXTURE_2D_ARRAY, id)
			ask := func(name uint32) int64 {
				var value int32
				gl.GetTexLevelParameteriv(gl.TEXTURE_2D_ARRAY, 0, name, &value)
				return int64(value)
			}
			channels := ask(gl.TEXTURE_RED_SIZE) + ask(gl.TEXTURE_GREEN_SIZE) +
				ask(gl.TEXTURE_BLUE_SIZE) + ask(gl.TEXTURE_ALPHA_SIZE)
			texelBits += ask(gl.TEXTURE_WIDTH) * ask(gl.TEXTURE_HEIGHT) * ask(gl.TEXTURE_DEPTH) * channels
		}
		kit.Equal(t, "bytes that the driver holds", texelBits/8, 256*kind.Bytes())
		s.release()
	}
}

func TestAnEnsembleTakesAllThatTheDriverOffers(t *testing.T) {
	d := open(t)
	p := kit.Empty(t, "forest:T1024,1024")
	shape, _ := small.ShapeOf(p)
	b, err := d.NewBackend(tile.KindOf(p.Rule, false), 1)
	kit.Must(t, err)
	defer b.Release()
	slots := func() int {
		pool := b.(*backend).NewPool(shape, 1<<30)
		defer pool.Release()
		return pool.Limits().Slots
	}
	offered := slots()
	d.limits.poolBytes = 16 << 20 // what OpenGL guarantees
	kit.Equal(t, "worlds in the guaranteed block", slots(), 32)
	kit.Equal(t, "more in the driver's", offered > 32, true)
}

func TestOldShadersAreDeletedAndComeBack(t *testing.T) {
	d := open(t)
	glider := kit.Load(t, "glider")
	w := start(t, d, glider)
	kit.Must(t, w.Step(t.Context(), 1))
	first := d.programs.Values()
	for i := range mostPrograms {
		d.use("overlay.frag", fmt.Sprintf("#define UNUSED %d\n", i))
	}
	for _, p := range first {
		// The driver may have given the name out again.
		reused := slices.ContainsFunc(d.programs.Values(), func(q *program) bool { return q != p && q.id == p.id })
		kit.Equal(t, "the driver still has the program", gl.IsProgram(p.id) && !reused, false)
	}
	kit.Must(t, w.Step(t.Context(), 1))
	kit.SameCells(t, w.Cells(patterns.Centered(100, 100)), kit.After(t, glider, 2).Cells)
}

func TestARefusalIsTheBudget(t *testing.T) {
	kit.Pretend(t, glhook.Pretence{WorldBytes: 3 << 20})
	glider := kit.Load(t, "glider")
	w := start(t, open(t), glider)
	err := w.Fill(patterns.Soup{Area: patterns.Centered(8192, 8192), Density: 0.5})
	kit.Refuses(t, err, "needs 16 MiB", "this device holds at most", "torus")
	var tooBig *engine.MemoryError
	if !errors.As(err, &tooBig) || tooBig.Limit < 2<<20 || tooBig.Limit > 3<<20 {
		t.Fatalf("got %v, want a MemoryError with a limit of a little under 3 MiB", err)
	}
	kit.Must(t, w.Step(t.Context(), 40))
	kit.SameCells(t, w.Cells(patterns.Centered(100, 100)), kit.After(t, glider, 40).Cells)
	kit.Must(t, w.Fill(patterns.Soup{Area: patterns.Centered(2560, 2560), Density: 0.5}))
}

// No driver has a texture this large, so the real one refuses it.
func TestARefusedArrayLeavesNoError(t *testing.T) {
	d := open(t)
	huge := &textureArray{first: 1, tiles: 1 << 28}
	kit.Equal(t, "created", huge.create(d.context, tile.Plain, d.limits.layers), false)
	kit.Must(t, start(t, d, kit.Load(t, "glider")).Step(t.Context(), 4))
}

func TestNoCandidateSpills(t *testing.T) {
	d := open(t)
	hard := kit.Empty(t, "B1357/S02468:P300,300").Rule
	hard.Birth ^= 1 << 4 // so that nothing folds into a parity
	count := func(k kernels.Kernel, colored bool, r rule.Rule) {
		b := &backend{context: *d.context, kind: tile.KindOf(r, colored)}
		onCard := chooseTuning(false, Options{Kernel: k.Name})
		m := b.methodOf(r, 0)
		var limits tile.Limits
		m.setLimits(onCard, &limits)
		st := m.shader(onCard, limits.Depth)
		source, err := glsl.Assemble(st.file, st.defines)
		kit.Must(t, err)
		got := kit.CountRegisters(t, source)
		t.Logf("%s, %s, %s: %+v", k.Name, st.file, r, got)
		if got.Spilled > 0 || got.SharedBytes > 32<<10 {
			t.Errorf("%s in %s under %s spills, or has more shared memory than OpenGL guarantees", k.Name, st.file, r)
		}
	}
	for _, k := range kernels.Candidates[tile.Logical] {
		count(k, false, rule.Life())
		count(k, false, hard)
		for _, text := range []string{"B2/S34H", kit.NoisyRule, "345/2/4", "345/2/8", "2-i3/2a3/256"} {
			count(k, false, kit.Rule(t, text+":P300,300"))
		}
	}
	for _, k := range kernels.Candidates[tile.Inheriting] {
		count(k, true, hard)
	}
	for _, k := range kernels.Candidates[tile.Random] {
		for _, text := range []string{"forest", "forest/V", "forest/wx=1"} {
			count(k, false, kit.Rule(t, text+hard.World.String()))
		}
	}
}

var ensembleSamples = []string{
	"Life:T128,128", "Life:T1024,1024", "Life:T256,126", "2-i3/2a3/256:K100*,100", "345/2/4:S165",
	"forest:T128,120", "forest:T1024,28", "forest:C1000,1000", "rivals/wx=1:T128,120", "sir/wy=2/H:C1000,1000",
}

func TestNoEnsembleSpills(t *testing.T) {
	for _, text := range ensembleSamples {
		p := kit.Empty(t, text)
		shape, _ := small.ShapeOf(p)
		defines := newSmallLayout(shape, cardProfile).defines(small.Prepare(p.Rule))
		source, err := glsl.Assemble("ensemble.comp", defines)
		kit.Must(t, err)
		got := kit.CountRegisters(t, source)
		t.Logf("%s: %+v", text, got)
		if got.Spilled > 0 || got.SharedBytes > 32<<10 {
			t.Errorf("an ensemble under %s spills, or has more shared memory than OpenGL guarantees", text)
		}
	}
}

func TestOptionsPickAmongSeveralGPUs(t *testing.T) {
	names, err := Devices()
	kit.Need(t, "an OpenGL 4.3 context", err)
	// Each of these leads to the first real GPU, and notes that it was tried.
	var last int
	alias := func(id int, fallback bool) source {
		return source{fallback: fallback, open: func() (h headless, err error) {
			for _, s := range sources() {
				h, err = s.open()
				if err == nil {
					break
				}
			}
			last = id
			return h, err
		}}
	}
	broken := source{open: func() (headless, error) { return headless{}, errors.New("no driver") }}
	several := []source{broken, alias(1, false), broken, alias(2, false), alias(3, true)}
	for choice, want := range map[string]int{"": 1, "1": 1, "2": 2, strings.ToUpper(names[0][:5]): 1} {
		d, err := openAmong(several, Options{Device: choice})
		kit.Must(t, err)
		kit.Equal(t, "the source for "+choice, last, want)
		w, err := engine.New(d, kit.Load(t, "glider"), engine.Options{})
		kit.Must(t, err)
		kit.Equal(t, "population", w.Population(), 5)
		w.Close()
		d.Close()
	}
	for _, choice := range []string{"3", "0", "Voodoo"} {
		_, err := openAmong(several, Options{Device: choice})
		kit.Refuses(t, err, "there is no GPU \""+choice, "1 is "+names[0], "2 is "+names[0])
	}
	kit.Equal(t, "a model number is a name", Options{Device: "4090"}.picks(2, "NVIDIA GeForce RTX 4090"), true)
}

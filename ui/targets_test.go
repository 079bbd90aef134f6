//go:build cgo && !nowindow

package ui

import (
	"fmt"
	"image"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/lifegl/lifegl/internal/app/launch"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/ui/internal/playback"
	"github.com/lifegl/lifegl/ui/internal/widget"
)

// playSoup opens a real window in which a soup plays at full speed.
func playSoup(b *testing.B, engine string, side int64) *window {
	return play(b, launch.Viewer{
		File:   &patterns.File{Pattern: kit.Empty(b, "Life")},
		Soup:   &patterns.Soup{Area: patterns.Centered(side, side), Density: 0.5},
		Engine: engine,
	})
}

func play(b *testing.B, v launch.Viewer) *window {
	runtime.LockOSThread()
	b.Cleanup(runtime.UnlockOSThread)
	b.Setenv("DISPLAY", kit.NewDisplay(b).Name)
	w, err := openWindow(v, "")
	kit.Must(b, err)
	b.Cleanup(func() {
		for _, t := range w.app.tabs {
			t.doc.Session.Close()
		}
		w.Close()
	})
	kit.Equal(b, "the window's size", w.app.ui.Window.Size(), image.Pt(1280, 800))
	for range 9 { // The targets hold with ten tabs.
		kit.Must(b, w.app.openEmptyTab())
		w.app.doc.OpenFile("gosper-gun")
	}
	w.app.ShowTab(0)
	w.app.settings.Speed = playback.Fastest
	w.app.player.Toggle()
	b.ReportMetric(0, "ns/op")
	return w
}

// turns runs the window's loop for a while. It returns how long each turn took, and how many drew.
func turns(b *testing.B, w *window, d time.Duration, before func()) (lengths []time.Duration, drawn int) {
	for began := time.Now(); time.Since(began) < d; {
		turn, frames := time.Now(), w.frames
		before()
		w.wait()
		kit.Must(b, w.frame())
		lengths = append(lengths, time.Since(turn))
		if w.frames != frames {
			drawn++
		}
	}
	return lengths, drawn
}

func BenchmarkFrameRate(b *testing.B) {
	for _, engine := range []string{"cpu", "gpu"} {
		for _, zoom := range []float64{128, 8, 1, 0.5, 0.25, 0.17, 1.0 / 64, 1.0 / 1024} {
			b.Run(fmt.Sprintf("%s/zoom=%.3g", engine, zoom), func(b *testing.B) {
				w := playSoup(b, engine, 4096)
				w.app.camera.JumpTo(w.app.camera.Middle(), zoom)
				turns(b, w, time.Second, func() {}) // shaders compile
				began, from := time.Now(), w.app.doc.World().Generation()
				_, drawn := turns(b, w, 2*time.Second, func() {})
				kit.AtLeast(b, float64(drawn)/time.Since(began).Seconds(), 30, "frames/s")
				stepped := w.app.doc.World().Generation() - from
				b.ReportMetric(float64(stepped)/time.Since(began).Seconds(), "generations/s")
			})
		}
	}
}

// slowestAnswer is in milliseconds. Input that arrives just after a turn has begun waits for that
// turn, and is answered by the end of the next. Every turn here has a pan to answer.
func slowestAnswer(b *testing.B, w *window, d time.Duration) float64 {
	keys := []widget.Key{widget.Left, widget.Right}
	lengths, _ := turns(b, w, d, func() {
		slices.Reverse(keys)
		w.send(widget.Event{Kind: widget.KeyDown, Key: keys[0]}, 0)
	})
	var longest time.Duration
	for i := 1; i < len(lengths); i++ {
		longest = max(longest, lengths[i-1]+lengths[i])
	}
	return float64(longest.Milliseconds())
}

func BenchmarkInputInAHugeWorld(b *testing.B) {
	for _, engine := range []string{"cpu", "gpu"} {
		for _, zoom := range []float64{4, 1.0 / 8, 1.0 / 50} {
			b.Run(fmt.Sprintf("%s/zoom=%.3g", engine, zoom), func(b *testing.B) {
				w := playSoup(b, engine, 32768)
				w.app.camera.JumpTo(w.app.camera.Middle(), zoom)
				turns(b, w, 3*time.Second, func() {})
				from := w.app.doc.World().Generation()
				kit.AtMost(b, slowestAnswer(b, w, 6*time.Second), 100, "worst-ms")
				kit.AtLeast(b, float64(w.app.doc.World().Generation()-from)/6, 0.1, "generations/s")
			})
		}
	}
}

// The budget is small enough for garbage to be collected on the way.
func BenchmarkInputDuringALongJump(b *testing.B) {
	for _, name := range []string{"jagged.mc", "metacatacryst.mc"} {
		b.Run(name, func(b *testing.B) {
			file, err := patterns.Load(kit.GollyPattern(b, "HashLife/"+name), patterns.ReadOptions{Trees: true})
			kit.Must(b, err)
			w := play(b, launch.Viewer{File: file, Engine: "auto", MaxMemory: 256 << 20})
			turns(b, w, time.Second, func() {})
			w.app.player.GoTo(1 << 50)
			kit.AtMost(b, slowestAnswer(b, w, 12*time.Second), 100, "worst-ms")
			kit.AtLeast(b, float64(w.app.doc.World().Generation()), 1<<20, "generations")
		})
	}
}

func BenchmarkAcceleratingADemonoid(b *testing.B) {
	path := kit.GollyPattern(b, "HashLife/demonoid-c512-hashlife-friendly.mc.gz")
	file, err := patterns.Load(path, patterns.ReadOptions{Trees: true})
	kit.Must(b, err)
	w := play(b, launch.Viewer{File: file, Engine: "auto"})
	w.app.settings.Speed = 30
	turns(b, w, 5*time.Second, func() {})
	w.app.settings.Accelerate = true
	turns(b, w, 20*time.Second, func() {})
	w.app.player.Pause()
	reached := w.app.doc.World().Generation()
	kit.AtLeast(b, float64(reached), 1e6, "generations")
	began := time.Now()
	w.send(widget.Event{Kind: widget.KeyDown, Key: widget.Backspace}, 0)
	kit.Must(b, w.frame())
	for w.app.player.Behind() {
		w.wait()
		kit.Must(b, w.frame())
	}
	b.ReportMetric(time.Since(began).Seconds(), "s-for-Back")
	kit.Equal(b, "the generation after Back", w.app.doc.World().Generation(), reached-1)
}

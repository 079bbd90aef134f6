package identify_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lifegl/lifegl/cpuref"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

func moved(t kit.T, p *patterns.Pattern, dx, dy int64) *patterns.Pattern {
	other := *p
	var err error
	other.Cells, err = p.Cells.MovedIn(p.Rule.World, dx, dy)
	kit.Must(t, err)
	return &other
}

func TestAnObjectOnATorusIsItselfAcrossTheSeams(t *testing.T) {
	for _, world := range []string{":T20,20", ":T1000,999", ":T20+7,18", ":T18,20-3", ":T0,20", ":T20,0"} {
		for _, name := range []string{"glider", "lwss", "block", "pulsar"} {
			want := text(ask(t, open(t, name, ""), 100))
			p := open(t, name, world)
			for by := range int64(5) {
				across := moved(t, p, p.Rule.World.Width/2+by-2, p.Rule.World.Height/2-by%3)
				kit.Equal(t, name+world, text(ask(t, across, 100)), want)
			}
		}
	}
}

func TestTheAnswerDoesNotDependOnThePlaceOnATorus(t *testing.T) {
	answered := 0
	kit.Property(t, 60, func(t *rapid.T) {
		world := rapid.SampledFrom([]string{":T8,8", ":T14,11", ":T24,24", ":T16+5,12", ":T0,12"}).Draw(t, "world")
		p, side := kit.Empty(t, "Life"+world), rapid.Int64Range(4, 8).Draw(t, "side")
		soup := patterns.Soup{Area: patterns.Centered(side, side), Density: 0.4, Seed: rapid.Uint64().Draw(t, "seed")}
		kit.Must(t, cpuref.Fill(p, soup))
		want := text(ask(t, p, 4000))
		elsewhere := moved(t, p, rapid.Int64Range(0, 23).Draw(t, "dx"), rapid.Int64Range(0, 23).Draw(t, "dy"))
		kit.Equal(t, "the answer", text(ask(t, elsewhere, 4000)), want)
		if strings.Contains(want, "objects") {
			answered++
		}
	})
	kit.Equal(t, "many leave objects", answered > 15, true)
}

func TestFarShipsThatWillCrashHaveNotSettled(t *testing.T) {
	const ships = "bo$2bo$3o144115188075855914$432345564227567749bo2bo$432345564227567748bo$" +
		"432345564227567748bo3bo$432345564227567748b4o!"
	kit.Equal(t, "kind", ask(t, open(t, ships, ""), 300).Kind, "unknown")
}

package identify_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lifegl/lifegl/cpuref"
	"github.com/lifegl/lifegl/internal/app/identify"
	"github.com/lifegl/lifegl/internal/app/until"
	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

// A bug from Kellie Evans's and Dean Hickerson's collection, and her oscillator Bosco.
const (
	bug   = "4b3o$2b6o$2b7o$2b8o$b4o2b5o$b3o4b4o$3o6b4o$bo6b5o$b2o4b5o$2b2o2b6o$3b2ob5o$5b3o!"
	bosco = "6bo$4b5o$2b5ob2o$b5o3b2o$b4o5bo$4o5b3o$b4o3b3o$b5ob4o$2b8o$3b7o$4b5o!"
)

func withMarks(t kit.T, rule, body string) *patterns.Pattern {
	rle := "x = 0, y = 0, rule = " + rule + "\n" + body
	file, err := patterns.Read(strings.NewReader(rle), "the test", patterns.ReadOptions{History: true})
	kit.Must(t, err)
	return file.Pattern
}

func TestAnswersUnderTheOtherFamilies(t *testing.T) {
	for _, c := range []struct{ rule, body, want string }{
		{"LifeHistory", "BCD$2.E$3A!", "kind spaceship; name glider; period 4; speed c/4 diagonal; "},
		{"LifeHistory", "F5$6.A$7.A$5.3A!", "kind spaceship; name glider; period 4; "},
		{"LifeHistory", ".A$2.A$3A5$12F!", "kind dies; "},
		{"LifeHistory", "2A5.F$2A!", "kind still life; name block; period 1; apgcode xs4_33; population 4; "},
		{"LifeHistory", "2.F$2A$2A!", "kind oscillator; period 2; heat 1; population 3 to 4; "},
		{"LifeHistory:T16,16", "3A4.F!", "kind oscillator; name blinker; "},
		{"LifeHistory", "F9$2A$2A8$9.A$10.A$8.3A!", "objects 1 × glider (xq4_153); 1 × block (xs4_33); "},
		{"WireWorld", ".BA2C$C4.C$.4C!", "kind oscillator; period 10; heat 3; population 10; "},
		{"WireWorld", "BA8C!", "kind settles; period 1; settles at generation 10; "},
		{"Bosco", bug, "kind spaceship; period 10; speed 3c/5 diagonal; "},
		{"Bosco:T64,64", bug, "kind spaceship; period 10; speed 3c/5 diagonal; "},
		{"Bosco", bosco, "period 166; "},
		{"Bosco", "6o$6o$6o$6o$6o$6o!", "kind still life; period 1; population 36; "},
		{"Bosco", "3o!", "kind dies; settles at generation 1; "},
		{"Bosco", bug[:len(bug)-1] + "40$6o$6o$6o$6o$6o$6o!", "objects 1 × xq10; 1 × xs36; "},
		{"R1,C0,M0,S2..3,B3..3,NM", "bo$2bo$3o!", "kind spaceship; period 4; speed c/4 diagonal; "},
		// A Wolfram rule is the same only in a mirror, if at all, so its codes are not turned.
		{"W32", "o$o$o!", "kind still life; period 1; apgcode xs3_7; "},
		{"W32", "3o!", "kind still life; period 1; apgcode xs3_111; "},
		{"W32", "obo!", "kind settles; period 1; settles at generation 1; "},
	} {
		if got := text(ask(t, withMarks(t, c.rule, c.body), 3000)); !strings.Contains(got, c.want) {
			t.Errorf("%s %s\n got %s\nwant %s", c.body, c.rule, got, c.want)
		}
	}
}

func TestAWallInTheWayOfAGun(t *testing.T) {
	p := kit.Load(t, "gosper-gun")
	p.Rule = kit.Rule(t, "LifeHistory")
	p.Cells.Set(-40, -40, patterns.Cell{State: 6})
	kit.Equal(t, "behind it", text(ask(t, p, 2000)), "kind gun; period 30; emits 1 × glider (xq4_153); ")
	for x := range int64(100) {
		p.Cells.Set(x+550, 600, patterns.Cell{State: 6})
	}
	kit.Equal(t, "far ahead", ask(t, p, 2000).Kind, identify.Unknown)
	answer := ask(t, p, 10000)
	kit.Equal(t, "once it is reached", fmt.Sprint(answer.Kind, " ", answer.Period), "settles 30")
}

// The live cells do in the reference what the answer says, and do not do so sooner.
func TestAnswersOfTheOtherFamiliesHoldInTheReference(t *testing.T) {
	rules := []string{
		"LifeHistory", "LifeHistory:T9,8", "B2/S34HHistory", "WireWorld", "WireWorld:T8,8", "B2o/S2m34H", "W32",
		"R2,C0,M1,S7..10,B7..8,NM", "R2,C3,M1,S5..9,B6..8,NM:P12,12", "R3,C0,M1,S13..25,B13..25,NN:T12,12",
	}
	repeated := 0
	kit.Property(t, 100, func(t *rapid.T) {
		p := kit.Empty(t, rapid.SampledFrom(rules).Draw(t, "rule"))
		soup := patterns.Soup{Area: patterns.Centered(6, 6), Density: 0.5, Seed: rapid.Uint64().Draw(t, "seed")}
		kit.Must(t, cpuref.Fill(p, soup))
		if p.Rule != p.Rule.WithoutHistory() {
			p.Cells.Set(rapid.Int64Range(-4, 3).Draw(t, "wall"), 3, patterns.Cell{State: 6})
		}
		answer := ask(t, p, 200)
		liveAt := func(generation int64) *patterns.Grid { return kit.After(t, p, generation).WithoutHistory().Cells }
		if answer.Kind == identify.Dies {
			kit.Equal(t, "cells at the end", liveAt(*answer.Settles).Population(), 0)
			kit.Equal(t, "dies sooner", liveAt(*answer.Settles-1).Population() == 0, false)
		}
		if answer.Period == 0 || answer.Emits != nil || strings.Contains(text(answer), "× xq") {
			return
		}
		if strings.Contains(text(answer), "(xq") || answer.Speed != "" && p.Rule.World.Finite() {
			return
		}
		comesBack := func(from int64) bool {
			move, same := until.Moved(liveAt(from), liveAt(from+answer.Period))
			return same && move == patterns.Point{X: answer.DX, Y: answer.DY}
		}
		repeated++
		kit.Equal(t, "repeats from "+text(answer), comesBack(*answer.Settles), true)
		kit.Equal(t, "repeats before "+text(answer), *answer.Settles > 0 && comesBack(*answer.Settles-1), false)
	})
	if repeated < 20 {
		t.Errorf("only %d patterns repeated", repeated)
	}
}

package rule_test

import (
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/rule"
)

var spellings = map[string]string{
	"B3/S23": "B3/S23", "S23/B3": "B3/S23", "b3s23": "B3/S23", "23/3": "B3/S23", " life ": "B3/S23", "CONWAY": "B3/S23",
	"B2/S": "B2/S", "B234": "B234/S", "/2": "B2/S", "Seeds": "B2/S", "HighLife": "B36/S23", "Day & Night": "B3678/S34678", "B63/S322": "B36/S23",
	"B0/S:T8": "B0/S:T8,8", "life:p100,70": "B3/S23:P100,70", "B3/S23:T0,64": "B3/S23:T0,64", "B3/S23:T0,0": "B3/S23",
	"tri/P20=0.2/n12=.4/p01=1e-2:T512,512": "Tri/p01=0.01/n12=0.4/p20=0.2:T512,512", "Tri": "Tri",
	"forest/p01=0.02/n01=0:P9,9": "Tri/p01=0.02/p12=1e-06/n12=0.5/p20=0.25:P9,9",
}

func TestSpellings(t *testing.T) {
	for text, want := range spellings {
		r, err := rule.Parse(text)
		kit.Must(t, err)
		kit.Equal(t, text, r.String(), want)
	}
}

func TestRefusalsNameTheCauseAndThePlace(t *testing.T) {
	for _, c := range []struct {
		text, cause string
		offset      int
		unsupported bool
	}{
		{"", "empty", 0, false},
		{"B39/S23", "above 8", 2, false},
		{"B3/S2#", "malformed", 5, false},
		{"B3/S23:T", "world size", 8, false},
		{"B3/S23:T5,-5", "world size", 10, false},
		{"B3/S23:T99999999999999999999", "world size", 8, false},
		{"Tri/p03=0.1", `"p03"`, 4, false},
		{"Tri/p11=0.1", `"p11"`, 4, false},
		{"Tri/p01=1.5", "from 0 to 1", 8, false},
		{"Tri/p01=-0.1", "from 0 to 1", 8, false},
		{"Tri/p01=NaN", "from 0 to 1", 8, false},
		{"Tri/p01=0.1/p01=0.2", "twice", 12, false},
		{"B2-a/S12", "Hensel", 0, true},
		{"345/2/4", "Generations", 0, true},
		{"B2/S/C3", "Generations", 0, true},
		{"R5,C0,M1,S34..58,B34..45,NM", "Larger than Life", 0, true},
		{"B2/S34H", "hexagonal", 0, true},
		{"WireWorld", "rule tables", 0, true},
		{"B3/S23:K10,10", "Klein", 7, true},
		{"B3/S23:C10,10", "cross-surface", 7, true},
		{"B3/S23:S10", "sphere", 7, true},
		{"B3/S23:T10+2,10", "shifted", 10, true},
	} {
		_, err := rule.Parse(c.text)
		kit.Refuses(t, err, c.cause)
		var bad *rule.Error
		kit.Equal(t, c.text+" is a rule.Error", errors.As(err, &bad), true)
		kit.Equal(t, c.text+" offset", bad.Offset, c.offset)
		kit.Equal(t, c.text+" unsupported", errors.Is(err, errors.ErrUnsupported), c.unsupported)
	}
}

func TestValidate(t *testing.T) {
	validate := func(text string, color bool) error { return kit.Empty(t, text).Rule.Validate(color) }
	kit.Refuses(t, validate("B0/S", false), "B0", ":T512,512")
	kit.Refuses(t, validate("B0/S:T0,8", false), "finite")
	kit.Refuses(t, validate("Tri/p02=0.1", false), "p02", ":T512,512")
	kit.Refuses(t, validate("B0/S:T8", true), "colour", "B0")
	kit.Refuses(t, validate("forest", true), "colour", "three states")
	kit.Refuses(t, rule.Rule{ThreeState: true, Own: [3][3]float64{1: {2: math.NaN()}}}.Validate(false), "p12=NaN")
	kit.Refuses(t, rule.Rule{World: rule.World{Shape: rule.Torus}}.Validate(false), "invalid world")
	kit.Must(t, validate("Tri/n01=0.1", false))
	for _, preset := range rule.Presets() {
		kit.Must(t, preset.Rule.Validate(false))
	}
}

func TestTextRoundTrips(t *testing.T) {
	kit.Property(t, 300, func(t *rapid.T) {
		r := rapid.OneOf(rapid.Custom(kit.DrawTwoState), rapid.Custom(kit.DrawThreeState)).Draw(t, "rule")
		r.World = kit.DrawWorld(t, false)
		back, err := rule.Parse(r.String())
		kit.Must(t, err)
		kit.Equal(t, "the rule", back, r)
	})
}

func FuzzParse(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := rule.Parse(text)
		if bad := (*rule.Error)(nil); errors.As(err, &bad) {
			kit.Equal(t, "the offset is in the text", bad.Offset >= 0 && bad.Offset <= len(text), true)
			return
		}
		kit.Must(t, err)
		back, err := rule.Parse(r.String())
		kit.Must(t, err)
		kit.Equal(t, "the rule", back, r)
	})
}

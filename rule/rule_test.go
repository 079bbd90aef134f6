package rule_test

import (
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

var spellings = map[string]string{
	"B3/S23": "B3/S23", "S23/B3": "B3/S23", "b3s23": "B3/S23", "23/3": "B3/S23", " life ": "B3/S23", "CONWAY": "B3/S23",
	"B2/S": "B2/S", "B234": "B234/S", "/2": "B2/S", "Seeds": "B2/S", "HighLife": "B36/S23",
	"Day & Night": "B3678/S34678", "B63/S322": "B36/S23",
	"B0/S:T8": "B0/S:T8,8", "life:p100,70": "B3/S23:P100,70", "B3/S23:T0,64": "B3/S23:T0,64", "B3/S23:T0,0": "B3/S23",
	"tri/P20=0.2/n12=.4/p01=1e-2:T512,512": "Tri/p01=0.01/n12=0.4/p20=0.2:T512,512", "Tri": "Tri",
	"forest/p01=0.02/n01=0:P9,9": "Tri/p01=0.02/p12=1e-06/n12=0.5/p20=0.25:P9,9",

	"3-4 Life": "B34/S34", "Brian’s Brain": "/2/3", "star wars:S9": "345/2/4:S9", "TLIFE": "B3/S2-i34q",
	"B36,S23": "B36/S23", `B36\S23`: "B36/S23", "CGoL": "B3/S23",
	"B3/23": "B3/S23", "3/S23": "B3/S23", "23/B3": "B3/S23", "B36 / S23": "B36/S23", "b36 s23 : t8": "B36/S23:T8,8",
	"B2cekin_S12": "B2-a/S12", "B2a32c/S": "B2ac3/S", "b3s2-i34q": "B3/S2-i34q", "B2aceikn3/S": "B23/S",
	"B2-aceikn3/S": "B3/S", "B4-qjrtwz/S": "B4aceikny/S",
	"b2s34h": "B2/S34H", "012/13V": "B13/S012V", "mapAAAA/w==": "MAPAAAA/w", "MAPAAAA/w/4:S5": "MAPAAAA/w/4:S5",
	"34/2H/4": "34/2/4H", "B2/S34V/C4": "34/2/4V", "B3S23G3": "23/3/3", "b2s34hg4": "34/2/4H", "B3/S23g3": "23/3/3",
	"B2/S/C3": "/2/3", "B2/S/G3": "/2/3", "B2/S/3": "/2/3", "g3b2s": "/2/3", "g4b2s345h": "345/2/4H",
	"2-i3/2a3/07": "2-i3/2a3/7", "23/3/2": "23/3/2",
	"Life:T30+35,20": "B3/S23:T30+5,20", "Life:T30,20-2": "B3/S23:T30,20-2", "Life:T30+30,20": "B3/S23:T30,20",
	"Life:K30": "B3/S23:K30,30*", "Life:k30*-5,20": "B3/S23:K30*+1,20", "Life:K31*+1,20": "B3/S23:K31*,20",
	"Life:C30": "B3/S23:C30,30", "Life:S30,30": "B3/S23:S30",
}

func TestSpellings(t *testing.T) {
	for text, want := range spellings {
		r, err := rule.Parse(text)
		kit.Must(t, err)
		kit.Equal(t, text, r.String(), want)
		kit.Equal(t, text+" and "+want, r, kit.Rule(t, want))
	}
}

func TestRefusalsNameTheCauseAndThePlace(t *testing.T) {
	for _, c := range []struct {
		text, cause string
		offset      int
		unsupported bool
	}{
		{"", "empty", 0, false},
		{"34/2H/4V", "malformed", 8, false},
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
		{"B2/S7H", "above 6", 4, false},
		{"B5/SV", "above 4", 1, false},
		{"B1a/S", "the letters of 1 are ce", 2, false},
		{"B3/S8c", "8 takes no letter", 5, false},
		{"B2a-c/S", "malformed", 3, false},
		{"B2c2-a/S", "2 twice", 1, false},
		{"B3/S232a", "2 twice", 4, false},
		{"B3/B3", "malformed", 5, false},
		{"B3 6/S23", "malformed", 4, false},
		{"23", "malformed", 2, false},
		{"/2/1", "from 2 to 256", 3, false},
		{"/2/257", "from 2 to 256", 3, false},
		{"g3/2/3/4", "malformed", 8, false},
		{"MAPAAAAAAA", "86 characters", 3, false},
		{"B3,6", "malformed", 4, false},
		{"M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15", "Margolus", 0, true},
		{"B456/S34L", "triangular", 0, true},
		{"B3/S23|B36/S23", "alternation", 0, true},
		{"Codd", "unknown rule name", 0, true},
		{"B3/S23:X8", "unknown world", 7, false},
		{"B3/S23:K10*,10*", "misplaced *", 12, false},
		{"B3/S23:T10*,10", "misplaced *", 8, false},
		{"B3/S23:T10+1,10+1", "misplaced shift", 13, false},
		{"B3/S23:K10*,10+1", "misplaced shift", 12, false},
		{"B3/S23:C10+1,10", "can be shifted", 7, false},
		{"B3/S23:T10+2,0", "unbounded side", 7, false},
		{"B3/S23:K0*,10", "unbounded side", 7, false},
		{"B3/S23:S10,12", "as wide as it is high", 7, false},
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
	validate := func(text string, color bool) error { return kit.Rule(t, text).Validate(color) }
	kit.Must(t, validate("B0/S", false))
	kit.Must(t, validate("/02/3:T8", false))
	kit.Refuses(t, validate("/02/3", false), "B0 with dying states", ":T512,512")
	kit.Refuses(t, validate("/02/3:T0,8", false), "finite")
	kit.Refuses(t, validate("B0/S", true), "colour", "B0")
	kit.Refuses(t, validate("/2/3", true), "colour", "3 states")
	kit.Must(t, validate("B2-a/S12:S9", true))
	shiftedTooFar := rule.World{Shape: rule.Torus, Width: 4, Height: 4, Shift: 4}
	kit.Refuses(t, rule.Rule{World: shiftedTooFar}.Validate(false), "shorter than its edge")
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
		if states := rapid.IntRange(-256, 256).Draw(t, "states"); states < -128 || states > 1 {
			r = kit.Rule(t, kit.DrawRuleText(t, states, true))
		}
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

func TestNextAgreesWithTheReferenceForEveryFamilyThatIsNotRandom(t *testing.T) {
	kit.Property(t, 100, func(t *rapid.T) {
		p := kit.DrawOnThePlane(t)
		after, offsets := kit.After(t, p, 1), p.Rule.NeighbourOffsets()
		neighbours := make([]uint8, len(offsets))
		for _, cells := range []*patterns.Grid{p.Cells, after.Cells} {
			for at := range cells.All() {
				for i, offset := range offsets {
					neighbours[i] = p.Cells.At(at.X+int64(offset.X), at.Y+int64(offset.Y)).State
				}
				got := p.Rule.Next(p.Cells.At(at.X, at.Y).State, neighbours, p.Generation)
				kit.Equal(t, "the next state", got, after.Cells.At(at.X, at.Y).State)
			}
		}
	})
}

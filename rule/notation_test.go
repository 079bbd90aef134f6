package rule_test

import (
	"errors"
	"testing"

	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/rule"
)

func TestFurtherFamiliesArePrintedAsTheyCame(t *testing.T) {
	for text, want := range map[string]string{
		"history":                       "LifeHistory",
		"b3/s23history:t9":              "LifeHistory:T9,9",
		"HighLifeHistory":               "B36/S23History",
		"B2/S34HHistory":                "B2/S34HHistory",
		"w110":                          "W110",
		"B2o/S2m34H":                    "B2o/S2m34H",
		"B2-o/S3mop4-pH":                "B2mp/S34omH",
		"Bosco":                         "R5,C0,M1,S34..58,B34..45,NM",
		"5,34,45,34,58":                 "R5,C0,M1,S34..58,B34..45,NM",
		"r5, c2, m0, s3..5, b4..4, nn":  "R5,C0,M0,S3..5,B4..4,NN",
		"R5,C0,M1,S3..5,B4..4,NM:T5,40": "R5,C0,M1,S3..5,B4..4,NM:T10,40",
		"R2,C0,S8,5-6,7,B10,6,NM":       "R2,C2,S5-8,B6,10",
		"R2,C3,S,B,N2":                  "R2,C3,S,B,N2",
		"wireworld":                     "WireWorld",
		"Langton's ant":                 "Langtons-Ant",
		"Majority":                      "B45678/S5678",
		"Bugs":                          "B3567/S15678",
	} {
		r := kit.Rule(t, text)
		kit.Equal(t, text, r.String(), want)
		kit.Equal(t, text+" read again", kit.Rule(t, want), r)
	}
}

func TestHexagonalLettersGoByTheRingOfSix(t *testing.T) {
	// The bits are the nine cells in reading order, from the lowest. North-east and south-west are no neighbours.
	const north, east, southEast, south, west, northWest = 2, 32, 256, 128, 8, 1
	const all = north | east | southEast | south | west | northWest
	cases := map[string]uint16{
		"2o": north | east, "2m": east | south, "2p": northWest | southEast,
		"3o": west | northWest | north, "3m": north | east | west, "3p": north | southEast | west,
		"4o": all &^ (south | west), "4m": all &^ (north | west), "4p": all &^ (east | west),
	}
	for birth := range cases {
		r := kit.Rule(t, "B"+birth+"/SH")
		for name, cells := range cases {
			kit.Equal(t, "B"+birth+" on "+name, r.Lives(cells, 0), name == birth)
		}
	}
}

func TestWhatIsUnsupportedIsRefusedByItsFamily(t *testing.T) {
	for text, want := range map[string]string{
		"W31": "Wolfram", "R2,C2,S2,B3,N+": "cross neighbourhood", "R2,C2,S2,B3,N@891891": "custom neighbourhood",
		"Bosco:K30*,30": "twisted or shifted world", "B02/S2History": "History with B0",
		"345/2/4History": "History with",
		"LifeSuper":      "Super family", "B36/S23Investigator": "Investigator", "B2a/S2V": "von Neumann",
		"B3/S23/F0/K4/L8": "BSFKL", "B2/S/D": "deficient", "r5b34t45s33t57": "Catagolue", "3D4,5/5": "three dimensions",
		"B3/S23/0-1-2": "extended Generations", "Hutton32": "needs a table file",
	} {
		_, err := rule.Parse(text)
		kit.Refuses(t, err, want)
		kit.Equal(t, text+" is unsupported", errors.Is(err, errors.ErrUnsupported), true)
	}
}

func TestMistakesInALargeRangeAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"R501,C0,M1,S1..2,B1..2,NM": "from 1 to 500", "R2,C257,S1,B1": "256 states", "R2,C2,S9-3,B1": "ends before",
		"R2,C2,S25,B1": "above 24", "R2,C0,M1,S1,3,B1,NM": "one span", "R2,C2,B3": "is no Larger than Life rule",
	} {
		_, err := rule.Parse(text)
		kit.Refuses(t, err, want)
	}
}

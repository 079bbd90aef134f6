package panel

import (
	"math"
	"testing"

	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

func TestEveryLibraryEntryHasAThumbnail(t *testing.T) {
	for _, entry := range patterns.Library() {
		look := libraryItem{Entry: entry, read: entry.Load}.draw(patterns.ReadOptions{}, cardSide, 0xffffff)
		kit.Must(t, look.Refusal)
		thumbnail := look.Picture
		shades := map[[3]uint8]bool{}
		for i := 0; i < len(thumbnail.Pix); i += 4 {
			shades[[3]uint8(thumbnail.Pix[i:])] = true
		}
		kit.Equal(t, entry.Name+" shows something", len(shades) > 1, true)
	}
}

func TestTheChanceInASecond(t *testing.T) {
	kit.Equal(t, "thousandths", math.Round(chanceWithin(30, 0.001)*1000), 30)
}

func TestGollysPatternsHavePicturesAndAMarkIfTheyCannotRun(t *testing.T) {
	for name, runs := range map[string]bool{
		"Life/Guns/golly-ticker.rle":               true,
		"HashLife/metapixel-galaxy.mc.gz":          true,
		"Generations/Burst.mcl":                    true,
		"Loops/Langtons-Loops.rle":                 true,
		"WireWorld/clocks.mcl":                     true,
		"Larger-than-Life/Bosco.mcl":               true,
		"Self-Rep/JvN/N-compressed-replicator.rle": false,
	} {
		look := libraryItem{read: readerOf(kit.GollyPattern(t, name), name)}.draw(patterns.ReadOptions{}, cardSide, 0)
		kit.Equal(t, name+" runs", look.Refusal == nil, runs)
		kit.Equal(t, name+" has a picture", look.Picture != nil, true)
	}
}

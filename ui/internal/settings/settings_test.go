package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

func TestVersion1OpensWhole(t *testing.T) {
	got, err := Load("testdata/version1.json")
	kit.Must(t, err)
	want := Settings{
		Version:    version,
		Cell:       0xff8800,
		Background: 0x102030,
		MenuHidden: true,
		Density:    0.2,
		Recent:     []string{"/patterns/new.rle", "/patterns/old.mc"},
	}
	kit.Equal(t, "settings", fmt.Sprint(got), fmt.Sprint(want))
}

func TestVersion2OpensWhole(t *testing.T) {
	got, err := Load("testdata/version2.json")
	kit.Must(t, err)
	want := Defaults()
	want.Cell, want.Background, want.Theme, want.Trails = 0x1b2330, 0xffffff, "Light", true
	want.Folded, want.Accelerate, want.PauseWhenSettled = []string{"File"}, true, true
	kit.Equal(t, "settings", fmt.Sprint(got), fmt.Sprint(want))
}

func TestVersion3OpensWhole(t *testing.T) {
	got, err := Load("testdata/version3.json")
	kit.Must(t, err)
	want := Defaults()
	want.PauseWithoutRed = true
	want.SetColor(kit.Rule(t, "forest"), 1, 0x2e8b57)
	want.SetColor(kit.Rule(t, "345/2/4"), 3, 0xffff00)
	kit.Equal(t, "settings", fmt.Sprint(got), fmt.Sprint(want))
}

func TestVersion4OpensWhole(t *testing.T) {
	got, err := Load("testdata/version4.json")
	kit.Must(t, err)
	want := Defaults()
	want.IconsHidden = true
	want.SetColor(kit.Rule(t, "WireWorld:T9,9"), 0, 0x202020)
	want.SetColor(kit.Rule(t, "LifeHistory"), 2, 0x334455)
	kit.Equal(t, "settings", fmt.Sprint(got), fmt.Sprint(want))
}

func TestALentPaletteIsTakenBackUnlessTheUserChangesIt(t *testing.T) {
	s, forest := Defaults(), kit.Rule(t, "forest")
	palette := []patterns.Color{0xffffff, 0x008000, 0xffa500, 0x123456}
	takeBack := s.Lend(forest, palette)
	for state := range uint8(3) {
		kit.Equal(t, "a lent colour", s.ColorOf(forest, state), palette[state])
	}
	takeBack()
	kit.Equal(t, "settings", fmt.Sprint(s), fmt.Sprint(Defaults()))

	takeBack = s.Lend(forest, palette)
	s.SetColor(forest, 2, 0xff00ff)
	takeBack()
	kit.Equal(t, "the user's colour", s.ColorOf(forest, 2), 0xff00ff)
	kit.Equal(t, "the background", s.Background, Defaults().Background)
}

func TestADamagedFileGivesTheDefaults(t *testing.T) {
	for _, text := range []string{"", "[]", `{"speed": 5, "cell_color": "plaid"}`, `{"density": 7}`, `{"speed": -1}`} {
		path := filepath.Join(t.TempDir(), "settings.json")
		kit.Must(t, os.WriteFile(path, []byte(text), 0o600))
		got, err := Load(path)
		kit.Refuses(t, err, path, "damaged")
		kit.Equal(t, "settings", fmt.Sprint(got), fmt.Sprint(Defaults()))
	}
}

func TestRecentFilesAreNewestFirstAndFew(t *testing.T) {
	var s Settings
	for _, name := range "abcdefghijklc" {
		s.NoteRecent(string(name))
	}
	kit.Equal(t, "recent", fmt.Sprint(s.Recent), "[c l k j i h g f e d]")
}

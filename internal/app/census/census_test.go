package census

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/lifegl/lifegl/gpu"
	"github.com/lifegl/lifegl/internal/app/shard"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/device/machine"
	kit "github.com/lifegl/lifegl/internal/testkit"
)

func quiet(int64) {}

func search(t kit.T, rule string, soups int64) *Search {
	return &Search{Root: "public", Soups: soups, Rule: kit.Rule(t, rule), Limit: 100_000}
}

func file(t *testing.T, s *Search, on *sim.Engine) string {
	t.Helper()
	result, err := s.Run(t.Context(), on, quiet)
	kit.Must(t, err)
	var text strings.Builder
	kit.Must(t, s.Write(&text, result))
	return text.String()
}

// The first soups are those that Adam P. Goucher's apgluxe 4.2 reports.
func TestObjectsFirstComeInTheSoupsThatApgsearchNames(t *testing.T) {
	result, err := search(t, "Life", 600).Run(t.Context(), nil, quiet)
	kit.Must(t, err)
	want := map[string]int64{
		"xs4_33": 0, "xp2_7": 1, "xs6_696": 0, "xq4_153": 2, "xs7_2596": 0, "xs5_253": 1, "xs6_356": 1, "xs4_252": 4,
		"xs8_6996": 9, "xs7_25ac": 6, "xp2_7e": 3, "xs12_g8o653z11": 15, "xp2_318c": 107, "xs6_25a4": 73,
		"xs14_g88m952z121": 47, "xs8_69ic": 124, "xs7_178c": 136, "xq4_6frc": 131, "xs6_39c": 552, "xs8_25ak8": 9,
		"xs8_3pm": 152, "xs8_35ac": 269, "xs9_31ego": 192,
		"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": 64,
	}
	got := map[string]int64{}
	for code, row := range result.Tally {
		got[code] = row.Soup
		kit.Equal(t, code+" has a name", row.Name() != "", true)
	}
	kit.Equal(t, "first soups", fmt.Sprint(got), fmt.Sprint(want))
}

// The field sleeps, removes ships and splits the ash in ways of its own.
func TestTheFieldFindsWhatIdentifyFinds(t *testing.T) {
	e, err := sim.Open(sim.CPU, gpu.Options{})
	kit.Must(t, err)
	defer e.Close()
	soupsByRule := map[string]int64{
		"Life": 70, "tlife": 30, "B36/S125": 20, "B2/S34H": 20,
		"B3/S023V": 5, "B013568/S01": 2, "B368/S245": 20, "B2/S": 2,
		"B2o/S2m34H": 20, "W32": 10, "W96": 4,
	}
	for rule, soups := range soupsByRule {
		s := search(t, rule, soups)
		kit.Equal(t, rule, file(t, s, nil), file(t, s, e))
	}
}

// In this soup two ships that are out in the open crash.
func TestShipsThatWillMeetStayInTheField(t *testing.T) {
	e, err := sim.Open(sim.CPU, gpu.Options{})
	kit.Must(t, err)
	defer e.Close()
	s := search(t, "Life", 16641)
	s.Part = shard.Part{K: s.Soups, N: s.Soups}
	kit.Equal(t, "counts", file(t, s, nil), file(t, s, e))
}

func TestTheInterpreterFindsTheSame(t *testing.T) {
	s := search(t, "Life", 20)
	result, err := s.runFields(t.Context(), machine.Portable, quiet)
	kit.Must(t, err)
	var text strings.Builder
	kit.Must(t, s.Write(&text, result))
	kit.Equal(t, "file", text.String(), file(t, s, nil))
}

func TestOnlyLifeLikeRulesHaveACensus(t *testing.T) {
	kit.Must(t, Check(kit.Rule(t, "tlife")))
	kit.Refuses(t, Check(kit.Rule(t, "345/2/4")), "two states")
	kit.Refuses(t, Check(kit.Rule(t, "Tri/n12=0.5")), "two states")
	kit.Refuses(t, Check(kit.FarParity), "a census", kit.TestFamily)
	kit.Refuses(t, Check(kit.Conveyor), "a census", kit.TestFamily)
}

func TestRunawaysAreCounted(t *testing.T) {
	kit.Equal(t, "Seeds", file(t, search(t, "B2/S", 3), nil), "apgcode,count,soup\nzz_EXPLOSIVE,3,0\n")
	s := search(t, "Life", 3)
	s.Limit = 10
	kit.Equal(t, "a short limit", file(t, s, nil), "apgcode,count,soup\nPATHOLOGICAL,3,0\n")
}

func TestAnInterruptedSearchGoesOnFromItsFirstSoups(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := search(t, "Life", 1e15)
	result, err := s.Run(ctx, nil, func(int64) { cancel() })
	kit.Must(t, err)
	var text strings.Builder
	kit.Must(t, s.Write(&text, result))
	counts, label, err := Read(inMemory("file", text.String()), unwarned)
	kit.Must(t, err)
	s = search(t, "Life", label.Done+20)
	whole := file(t, s, nil)
	s.Kept = Result{Tally: counts, Done: label.Done}
	kit.Equal(t, "resumed", file(t, s, nil), whole)
}

func unwarned(_, _ string) {}

func inMemory(name, text string) shard.File {
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
	return shard.File{Name: name, Open: open}
}

func merged(texts ...string) (string, error) {
	var files []shard.File
	for i, text := range texts {
		files = append(files, inMemory(fmt.Sprint("file", i+1), text))
	}
	var out strings.Builder
	err := Merge(files, &out, unwarned)
	return out.String(), err
}

func shards(t *testing.T, s Search, n int64) (texts []string) {
	for s.Part = (shard.Part{K: 1, N: n}); s.Part.K <= n; s.Part.K++ {
		texts = append(texts, file(t, &s, nil))
	}
	return texts
}

func TestShardsMergeIntoTheWhole(t *testing.T) {
	// The second leaves nothing, and the third has more shards than soups.
	for _, s := range []*Search{search(t, "Life", 100), search(t, "B/S", 5), search(t, "Life", 2)} {
		texts := shards(t, *s, 3)
		texts[1] = "\ufeff" + strings.NewReplacer(",", ";", "\n", "\r\n").Replace(texts[1])
		whole, err := merged(texts[2], texts[0], texts[1])
		kit.Must(t, err)
		kit.Equal(t, "merged", whole, file(t, s, nil))
	}
}

func TestMergeNamesWhatIsWrong(t *testing.T) {
	s := search(t, "Life", 20)
	good := shards(t, *s, 2)
	whole := file(t, s, nil)
	lines := strings.SplitAfter(good[1], "\n")
	s.Root = "other"
	for words, second := range map[string]string{
		"doubled":               good[0],
		"another search":        shards(t, *s, 2)[1],
		"no shard of one":       whole,
		"has no rows":           lines[0],
		"has 2 of its":          strings.Join(lines[:3], ""),
		"is doubled":            good[1] + lines[1],
		"those before it":       good[1] + strings.SplitAfter(good[0], "\n")[1],
		"is no apgcode":         strings.Replace(good[1], "xs4_33", "=1+1", 1),
		"many":                  strings.Replace(good[1], "xs4_33,", "xs4_33,many", 1),
		"does not name a shard": strings.Replace(good[1], " part ", " ", 1),
	} {
		out, err := merged(good[0], second)
		kit.Refuses(t, err, "file2", words)
		kit.Equal(t, "written", out, "")
	}
}

func BenchmarkLife(b *testing.B) {
	_, err := search(b, "Life", int64(b.N)).Run(b.Context(), nil, quiet)
	kit.Must(b, err)
}

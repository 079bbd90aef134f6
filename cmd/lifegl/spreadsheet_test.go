package main

import (
	"regexp"
	"strings"
	"testing"

	kit "github.com/lifegl/lifegl/internal/testkit"
)

const datedSweep = "sweep --soup 9 -g 3 --vary rule=2/3/4;2/13/21;23/3 --vary density=0.121,0.124 --seeds 8-9"

func says(t *testing.T, said, words string) {
	t.Helper()
	if !strings.Contains(said, words) {
		t.Errorf("got %q, want %q in it", said, words)
	}
}

func TestChangedSettingsAreRestoredOrRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	whole := printed(t, datedSweep)
	for _, c := range []struct{ from, to, complaint string }{
		{`(?m)^2/3/4,`, "02/03/04,", "line 2: the rule 02/03/04 is a date"},
		{`(?m)^2/3/4,`, "2/3/2004,", "line 2: in the column rule"},
		{`(?m)^23/3,`, "23-Mar,", "line 10: in the column rule"},
		{`(?m)^2/13/21,0.124,9`, "02/13/21,0.124,9", `the rule "02/13/21" of run 8 does not fit`},
		{`,0.12\d,`, ",0.12,", "of run 3 does not fit"},
		{`(?m)^23/3,0.124,9`, "23/3,0.124,10", `the seed "10" of run 12 does not fit`},
		{`(?m)^23/3,0.124`, "23/3,0.121", `the density "0.121" of run 11 does not fit`},
		{`(?m)^23/3,`, "2/13/21,", "of run 9 does not fit"},
		{`(?m)^23/3,`, "2/3/4,", "of run 9 does not fit"},
	} {
		changed := regexp.MustCompile(c.from).ReplaceAllString(whole, c.to)
		writeText(t, "rows.csv", changed)
		says(t, lifegl(t, 1, "merge rows.csv -o merged.csv"), c.complaint)
		says(t, lifegl(t, 0, datedSweep+" --resume -o rows.csv"), "are restored")
		kit.Equal(t, "resumed after "+c.to, textOf(t, "rows.csv"), whole)
	}
	writeText(t, "rows.csv", strings.ReplaceAll(whole, "2/13/21", "02/13/21"))
	says(t, lifegl(t, 0, "merge rows.csv"), "the rule 02/13/21 looks like a date")
}

func TestLostChecksumsBringAWarning(t *testing.T) {
	t.Chdir(t.TempDir())
	whole := printed(t, datedSweep)
	checksum := cellsOf(t, whole)[12][7]
	for _, command := range []string{"merge rows.csv -o merged.csv", datedSweep + " --resume -o rows.csv"} {
		writeText(t, "rows.csv", whole)
		kit.Equal(t, "a warning of a whole file", strings.Contains(lifegl(t, 0, command), "warning"), false)
		writeText(t, "rows.csv", strings.Replace(whole, checksum, "1.23E+15", 1))
		says(t, lifegl(t, 0, command), "warning: rows.csv: 1 checksum lost")
	}
	kit.Equal(t, "merged", textOf(t, "merged.csv"), strings.Replace(whole, checksum, "", 1))
}

func TestAddedColumnsAreKept(t *testing.T) {
	t.Chdir(t.TempDir())
	const sweep = "sweep --soup 9 -g 3 --seeds 1-3"
	lines := strings.Split(printed(t, sweep), "\n")
	want := lines[0] + ",My Note\n" + lines[1] + ",\"odd, that\"\n" + lines[2] + ",\n" + lines[3] + ",\n"
	writeText(t, "first.csv", "My Note,"+lines[0]+",\n\"odd, that\","+lines[1]+",stray\n")
	writeText(t, "rest.csv", lines[0]+"\n"+lines[2]+"\n"+lines[3]+"\n")
	says(t, lifegl(t, 0, "merge rest.csv first.csv -o merged.csv"), "first.csv: column 8 has no heading")
	kit.Equal(t, "merged", textOf(t, "merged.csv"), want)
	says(t, lifegl(t, 0, sweep+" --resume -o first.csv"), "first.csv: column 8 has no heading")
	kit.Equal(t, "resumed", textOf(t, "first.csv"), want)
}

func TestShardsWithOtherColumnsAreRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	const sweep = "sweep --soup 9 --rule /2/3 -g 3 --seeds 1-2"
	printed(t, sweep+" --shard 1/2 -o 1.csv")
	writeText(t, "2.csv", strings.Replace(printed(t, sweep+" --shard 2/2"), "alive,dying", "blue,red", 1))
	says(t, lifegl(t, 1, "merge 1.csv 2.csv"), "2.csv has the columns seed,generation,population,blue,red")
	says(t, lifegl(t, 1, sweep+" --shard 2/2 -o 2.csv --resume"), "it has the columns")
}

func TestPastedRowsAreRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	const sweep = "sweep --soup 9 --seeds 1-2 -g "
	own, other := strings.SplitAfter(printed(t, sweep+"3"), "\n"), strings.SplitAfter(printed(t, sweep+"4"), "\n")
	writeText(t, "rows.csv", own[0]+own[1]+own[1])
	says(t, lifegl(t, 1, sweep+"3 -o rows.csv --resume"), "line 3: run 1 is doubled")
	writeText(t, "rows.csv", own[0]+own[1]+other[2])
	says(t, lifegl(t, 1, "merge rows.csv"), "line 3: the row is from another search than those above it")
}

func TestMovedColumnsStillMerge(t *testing.T) {
	t.Chdir(t.TempDir())
	moved := regexp.MustCompile(`(?m)^([^,]*),([^,]*),`).ReplaceAllString(printed(t, datedSweep), "$2,$1,")
	writeText(t, "rows.csv", moved)
	kit.Equal(t, "merged", printed(t, "merge rows.csv"), moved)
}

//go:build linux

package main

import (
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	kit "github.com/lifegl/lifegl/internal/testkit"
)

// cost is that of a whole process.
type cost struct{ seconds, mebibytes float64 }

// costOf runs a command, and returns its output too.
func costOf(b *testing.B, program string, args ...string) (cost, []byte) {
	process := exec.Command(program, args...)
	began := time.Now()
	output, err := process.Output()
	kit.Must(b, err)
	kibibytes := process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	return cost{time.Since(began).Seconds(), float64(kibibytes) / 1024}, output
}

// quickest runs a command up to three times, while that is brief.
func quickest(b *testing.B, program string, args ...string) cost {
	least, _ := costOf(b, program, args...)
	for try := 1; try < 3 && least.seconds < 5; try++ {
		again, _ := costOf(b, program, args...)
		least.seconds = min(least.seconds, again.seconds)
	}
	return least
}

func built(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "lifegl")
	if output, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	return program
}

// bgollyCost is that of one jump of Golly's HashLife, with the population that it reaches.
func bgollyCost(b *testing.B, path string, power int, flags ...string) (took cost, population string) {
	n := fmt.Sprint(int64(1) << power)
	took, output := costOf(b, "bgolly", append(flags, "-M", "2000", "-m", n, "-i", n, path)...)
	words := strings.Fields(string(output))
	return took, strings.ReplaceAll(words[len(words)-1], ",", "")
}

// againstGolly runs a pattern three times on both, in turns. It returns how many times as fast lifegl was in all.
func againstGolly(b *testing.B, lifegl, path string, power int) float64 {
	var ours, theirs float64
	mostLate, mostMemory := math.Inf(-1), 0.0
	for range 3 {
		golly, population := bgollyCost(b, path, power, "-a", "HashLife")
		took, output := costOf(b, lifegl, "run", path, "-g", fmt.Sprint(int64(1)<<power))
		kit.Equal(b, "Golly's population", strings.Contains(string(output), "population  "+population+"\n"), true)
		ours, theirs = ours+took.seconds, theirs+golly.seconds
		mostLate = max(mostLate, took.seconds-golly.seconds)
		mostMemory = max(mostMemory, took.mebibytes/(2*golly.mebibytes+64))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(power), "log2-generations")
	b.ReportMetric(theirs/3, "bgolly-s")
	b.ReportMetric(ours/3, "lifegl-s")
	kit.AtMost(b, mostLate, 0.1, "s-after-bgolly")
	kit.AtMost(b, mostMemory, 1, "of-allowed-memory")
	return theirs / ours
}

// Each pattern runs to the least power of four that takes bgolly half a second.
func BenchmarkHashLifeFolder(b *testing.B) {
	kit.NeedProgram(b, "bgolly")
	lifegl := built(b)
	var logs, rows float64
	for _, path := range kit.GollyFiles(b, "HashLife", ".mc", ".gz") {
		if filepath.Base(path) == "wolfram22.mc" {
			continue
		}
		b.Run(filepath.Base(path), func(b *testing.B) {
			power := 0
			for took := (cost{}); took.seconds < 0.5; took, _ = bgollyCost(b, path, power, "-a", "HashLife") {
				power += 2
			}
			logs += math.Log(againstGolly(b, lifegl, path, power))
			rows++
		})
	}
	b.Run("mean", func(b *testing.B) { kit.AtLeast(b, math.Exp(logs/rows), 2.5, "x-bgolly") })
}

func BenchmarkHashLifeOnOtherPatterns(b *testing.B) {
	kit.NeedProgram(b, "bgolly")
	lifegl := built(b)
	for file, power := range map[string]int{
		"Life/Breeders/breeder.lif":                        30,
		"Life/Methuselahs/rabbits.lif":                     30,
		"Life/Signal-Circuitry/Turing-Machine-3-state.rle": 24,
		"HashLife/metapixel-galaxy.mc.gz":                  18,
	} {
		b.Run(filepath.Base(file), func(b *testing.B) {
			path, n := kit.GollyPattern(b, file), fmt.Sprint(int64(1)<<power)
			againstGolly(b, lifegl, path, power)
			hash := quickest(b, lifegl, "run", path, "-g", n, "--engine", "hash")
			auto := quickest(b, lifegl, "run", path, "-g", n)
			kit.AtMost(b, auto.seconds, 1.25*hash.seconds+0.1, "auto-s")
		})
	}
}

func BenchmarkHashLifeOnTables(b *testing.B) {
	kit.NeedProgram(b, "bgolly")
	lifegl, rules := built(b), kit.GollyPattern(b, "../Rules")+"/"
	var logs, rows float64
	for _, row := range []struct {
		file, algorithm string
		power           int
	}{
		{"WireWorld/primes.mc", "RuleLoader", 20},
		{"Loops/Evoloop.rle", "RuleLoader", 14},
		{"Turmites/Highway2074575.rle", "RuleLoader", 20},
		{"Self-Rep/Devore/Devore-rep.rle", "RuleLoader", 22},
		{"Loops/Langtons-Loops.rle", "RuleLoader", 22},
		{"Self-Rep/JvN/sphinx.mc.gz", "JvN", 22},
	} {
		b.Run(filepath.Base(row.file), func(b *testing.B) {
			path, n := kit.GollyPattern(b, row.file), fmt.Sprint(int64(1)<<row.power)
			var ours, theirs float64
			for range 2 {
				golly, population := bgollyCost(b, path, row.power, "-a", row.algorithm, "-s", rules)
				took, output := costOf(b, lifegl, "run", path, "-g", n)
				kit.Equal(b, "as many cells", strings.Contains(string(output), "population  "+population+" "), true)
				ours, theirs = ours+took.seconds, theirs+golly.seconds
			}
			logs += math.Log(theirs / ours)
			rows++
			b.ReportMetric(theirs/2, "bgolly-s")
			kit.AtLeast(b, theirs/ours, 0.5, "x-bgolly")
		})
	}
	b.Run("mean", func(b *testing.B) { kit.AtLeast(b, math.Exp(logs/rows), 1, "x-bgolly") })
}

func BenchmarkHashLifeOnTwoCores(b *testing.B) {
	lifegl := built(b)
	for file, power := range map[string]int{"jagged.mc": 24, "metacatacryst.mc": 34} {
		b.Run(file, func(b *testing.B) {
			path, n := kit.GollyPattern(b, "HashLife/"+file), fmt.Sprint(int64(1)<<power)
			var seconds [3]float64 // by the number of threads
			for _, threads := range []int{1, 2, 1, 2, 1, 2} {
				b.Setenv("GOMAXPROCS", fmt.Sprint(threads))
				took, _ := costOf(b, lifegl, "run", path, "-g", n)
				seconds[threads] += took.seconds / 3
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(seconds[2], "s")
			kit.AtLeast(b, seconds[1]/seconds[2], 1.5, "x-one-core")
		})
	}
}

func BenchmarkAutoOnASoup(b *testing.B) {
	lifegl := built(b)
	for _, work := range []string{"--soup 4096 -g 8192", "--soup 1024 -g 30000", "--soup 512 --rule 345/2/4 -g 6000"} {
		b.Run(work, func(b *testing.B) {
			on := func(engine string) float64 {
				took, _ := costOf(b, lifegl, strings.Fields("run --engine "+engine+" "+work)...)
				return took.seconds
			}
			auto := func() float64 { return on("auto") }
			tiles := func() float64 { return on("cpu") }
			kit.AtMost(b, kit.MedianRatio(9, auto, tiles), 1.1, "of-cpu")
		})
	}
}

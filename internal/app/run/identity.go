package run

import (
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/lifegl/lifegl/internal/app/measure"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/memory"
	"github.com/lifegl/lifegl/rule"
)

// A checkpoint must only be resumed by the run that wrote it, so it holds the run's identity. That is a
// digest of the start, and of what the run is asked to count.
//
// The start's cells go in either as their checksum or as their tree. Each is slow for some worlds, so a
// checkpoint has whichever is quick. On another engine, or under another budget, the other form may be
// the quick one, so resuming tries both.

// asked is what a run counts on its way.
type asked struct {
	every  int64       // the generations between the log's counts, or 0 if it has no log
	record measure.Set // those measures that need each generation
}

// quickChecksumBytes is the unpacked size up to which a tree's checksum is quick.
const quickChecksumBytes = 64 << 20

func hasQuickChecksum(start *sim.Simulation) bool {
	return start.UnpackedBytes() <= quickChecksumBytes
}

// RuleIdentity stands for a rule in the name of a run or a sweep. A table goes by its transitions alone.
func RuleIdentity(r rule.Rule) string {
	if r.TableText() == "" {
		return r.Identity()
	}
	return strings.TrimPrefix(r.Identity(), r.Body())
}

func identityOf(start *sim.Simulation, a asked, byChecksum bool) (uint64, error) {
	digest := fnv.New64a()
	var checksum uint64
	if byChecksum {
		checksum = start.Checksum()
	} else if err := start.WriteTree(digest); err != nil {
		return 0, err
	}
	r := RuleIdentity(start.Rule())
	// A hash cannot fail.
	_, _ = fmt.Fprintln(digest, checksum, r, start.Generation(), start.Seed(), start.Colored(), a.every)
	if a.record != 0 {
		_, _ = fmt.Fprintln(digest, a.record.Names())
	}
	return digest.Sum64(), start.Err()
}

// hasOtherIdentity tries the form that is not the quick one.
func hasOtherIdentity(start *sim.Simulation, a asked, identity uint64) bool {
	byChecksum := !hasQuickChecksum(start)
	// A world far beyond this machine's memory cannot have had its checksum taken, and trying would take too long.
	if byChecksum && start.Usage().Bytes > max(start.Budget(), 2*memory.DefaultBudget()) {
		return false
	}
	other, err := identityOf(start, a, byChecksum)
	return err == nil && other == identity
}

// hasUnmarkedIdentity tries the identity from releases that read a History file as its live cells alone.
func hasUnmarkedIdentity(start *sim.Simulation, a asked, identity uint64) bool {
	if start.Rule().Family() != rule.History {
		return false
	}
	plain, err := start.WithoutHistory()
	if err != nil {
		return false
	}
	defer plain.Close()
	quick, err := identityOf(plain, a, hasQuickChecksum(plain))
	return err == nil && (quick == identity || hasOtherIdentity(plain, a, identity))
}

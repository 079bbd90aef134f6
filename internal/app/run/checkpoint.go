package run

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/lifegl/lifegl/internal/app/measure"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/atomicfile"
	"github.com/lifegl/lifegl/internal/base/automaton"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/patterns"
	"github.com/lifegl/lifegl/rule"
)

const (
	// runComment is the file's first comment: its version, the run that it belongs to, and how many
	// bytes of the counts were written by then.
	runComment = "checkpoint/%d,run=%016x,counts=%d"
	// Version 2 adds a historyComment. A run that needs none writes version 1, which earlier releases resume too.
	// Version 3 is for a History rule: its population and its counts take in the marks.
	plainVersion, historyVersion, marksVersion = 1, 2, 3
	// populationComment may follow. Without it, a macrocell file that was cut after a whole node
	// would look complete.
	populationComment = "population="
)

// checkpoint is an RLE file, or for a large tree a macrocell one, that is replaced from time to
// time, so that the same run can go on from there after it has been killed.
type checkpoint struct {
	path     string
	interval time.Duration
	identity uint64
	asked    asked
	history  *automaton.RedHistory // the run's, if each generation adds to it
	due      time.Time
	savedAt  int64       // the generation that this process last saved, or -1
	counts   *countsFile // nil if the run takes none
	// unmarked is set if the run has gone on from live cells alone, under a History rule.
	unmarked bool
}

// UseCheckpoint has the run saved in a file at intervals. If the file holds this run already, the world
// and the log go on from there.
func (r *Run) UseCheckpoint(path string, interval time.Duration, maxMemory int64) (err error) {
	r.begin()
	c := &checkpoint{path: path, interval: interval, due: time.Now().Add(interval), savedAt: -1}
	if r.Log != nil {
		c.asked.every = r.Log.Every
	}
	c.asked.record = r.Record & measure.OfEachGeneration
	if c.asked.record != 0 {
		c.history = r.history
	}
	c.identity, err = identityOf(r.World, c.asked, hasQuickChecksum(r.World))
	if err != nil {
		return err
	}
	countsSize, err := c.load(r.World, r.Goal, maxMemory)
	if err != nil {
		return fmt.Errorf("cannot resume: %w; delete it, or name another checkpoint", err)
	}
	if r.Log != nil {
		c.counts, err = openCounts(CountsPath(path), countsSize, r.Log)
		r.Log.backup = c.counts
	}
	if errors.Is(err, errCountsDamaged) {
		return fmt.Errorf("cannot resume: %s %w; delete %s to start again", CountsPath(path), err, path)
	}
	if err == nil {
		r.checkpoint = c
	}
	return err
}

// LostMarks reports whether the run has resumed from a checkpoint that did not keep History's marks.
func (r *Run) LostMarks() bool { return r.checkpoint != nil && r.checkpoint.unmarked }

// read takes the cells under the run's own table. Looking for that by its name might find another, or none.
func (c *checkpoint) read(r rule.Rule, maxMemory int64) (*patterns.File, error) {
	options := patterns.ReadOptions{MaxMemory: maxMemory, Trees: true, History: true}
	if r.TableText() != "" {
		table, err := os.CreateTemp("", "lifegl-*.rule")
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.Remove(table.Name()) }() // it does no harm if it stays
		_, err = table.WriteString(r.TableText())
		if err := errors.Join(err, table.Close()); err != nil {
			return nil, err
		}
		options.Rule = table.Name() + r.World.String()
	}
	return patterns.Load(c.path, options)
}

// load puts the world where the checkpoint is, if there is one. It refuses a file that is not
// this run's, or is past its goal.
func (c *checkpoint) load(w *sim.Simulation, goal, maxMemory int64) (countsSize int64, err error) {
	if !hasContents(c.path) {
		return 0, nil
	}
	file, err := c.read(w.Rule(), maxMemory)
	if err != nil {
		return 0, err
	}
	var version int
	var identity uint64
	first, rest, _ := strings.Cut(strings.Join(file.Comments, "\n"), "\n")
	_, err = fmt.Sscanf(first, runComment, &version, &identity, &countsSize)
	isOwn := err == nil && (identity == c.identity || hasOtherIdentity(w, c.asked, identity))
	c.unmarked = err == nil && !isOwn && hasUnmarkedIdentity(w, c.asked, identity)
	switch {
	case err != nil || version < plainVersion || version > marksVersion:
		return 0, fmt.Errorf("%s is not a checkpoint that this release reads", c.path)
	case lacksCells(file):
		return 0, fmt.Errorf("%s is truncated or damaged", c.path)
	case c.unmarked && w.HasWalls():
		return 0, fmt.Errorf("%s is from a run that left out this pattern's walls", c.path)
	case !isOwn && !c.unmarked:
		return 0, fmt.Errorf("%s is the checkpoint of a run with another start, rule, seed or statistics", c.path)
	case file.Generation > goal:
		return 0, fmt.Errorf("%s is at generation %d, and this run ends at %d", c.path, file.Generation, goal)
	case c.history != nil && resumeHistory(c.history, rest, file.Generation) != nil:
		return 0, fmt.Errorf("%s is truncated or damaged", c.path)
	}
	file.Rule = w.Rule()
	return countsSize, w.Restart(file.Pattern, nil)
}

// hasContents is false for a missing file, and for an empty one such as mktemp leaves.
func hasContents(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
}

// lacksCells compares the cells with the population that the file states. If it states none, the
// way in which the file ends decides.
func lacksCells(file *patterns.File) bool {
	stated, found := strings.CutPrefix(file.Comments[len(file.Comments)-1], populationComment)
	switch {
	case !found:
		return file.MayBeCut
	case file.Tree != nil:
		return stated != file.Tree.Population().String()
	}
	return stated != fmt.Sprint(file.Cells.Population())
}

func (c *checkpoint) isDue() bool { return !time.Now().Before(c.due) }

// saveOrWarn does not stop the run if the checkpoint cannot be written.
func (r *Run) saveOrWarn() {
	if err := r.checkpoint.save(r.World); err != nil && r.CheckpointFailed != nil {
		r.CheckpointFailed(err)
	}
}

// UpdateCheckpoint makes sure that the checkpoint holds the world as it stands.
func (r *Run) UpdateCheckpoint() error {
	if r.checkpoint.savedAt == r.World.Generation() {
		return nil
	}
	return r.checkpoint.save(r.World)
}

// save replaces the checkpoint with the world as it stands.
func (c *checkpoint) save(w *sim.Simulation) error {
	began := time.Now()
	// A huge world is saved less often, so that saving takes at most a tenth of the time.
	defer func() { c.due = time.Now().Add(max(c.interval, 9*time.Since(began))) }()
	var countsSize int64
	if c.counts != nil {
		if err := c.counts.sync(); err != nil {
			return err
		}
		countsSize = c.counts.size
	}
	format := w.OwnFormat()
	if strings.HasSuffix(strings.ToLower(c.path), ".gz") {
		format += ".gz"
	}
	comments := []string{fmt.Sprintf(runComment, plainVersion, c.identity, countsSize)}
	if c.history != nil {
		comments = []string{fmt.Sprintf(runComment, historyVersion, c.identity, countsSize), historyText(c.history)}
	}
	if w.Rule().Family() == rule.History {
		comments = []string{fmt.Sprintf(runComment, marksVersion, c.identity, countsSize)}
	}
	var cells figures.Tally
	for _, inState := range w.Count().States {
		cells = cells.Plus(inState)
	}
	comments = append(comments, populationComment+cells.String())
	err := atomicfile.Write(c.path, func(out io.Writer) error {
		_, err := w.Stream(&patterns.Pattern{Comments: comments}).Write(out, format)
		return err
	})
	if err == nil {
		c.savedAt = w.Generation()
	}
	return err
}

// Close ends the use of the checkpoint. If the run is finished and its result safe, the files are removed.
func (r *Run) Close(finished bool) (err error) {
	c := r.checkpoint
	if c == nil {
		return nil
	}
	paths := []string{c.path}
	if c.counts != nil {
		err = c.counts.file.Close()
		paths = append(paths, CountsPath(c.path))
	}
	if !finished {
		return err
	}
	for _, path := range paths {
		if removing := os.Remove(path); !errors.Is(removing, fs.ErrNotExist) {
			err = errors.Join(err, removing)
		}
	}
	return err
}

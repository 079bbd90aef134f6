package sim

// This file is how Auto chooses between tiles and the tree. The tree is at worst a few times slower than tiles, and at
// best faster without bound, and nothing tells beforehand which it will be. So the tree has a credit of time. The world
// goes there when that covers the move, and comes back when the tree has lost it all against tiles.

import (
	"cmp"
	"math"
	"time"

	"github.com/lifegl/lifegl/engine"
	"github.com/lifegl/lifegl/internal/device/hashlife"
)

// treeChoice is what Auto knows for choosing between tiles and the tree. Its times are in seconds.
type treeChoice struct {
	credit    float64 // without the part for the generations ahead
	headStart headStartState
	mayStall  bool    // whether the next move may take longer than the caller's slices
	spent     float64 // on all stepping so far
	retryAt   float64 // no trial starts until spent has reached this

	goal         int64 // the generation that the caller steps towards
	goalIsSteady bool  // whether it is the same as in the slice before
	goalIsStated bool  // whether it is from Expect, and not from the length of the last step
	keepingUp    bool  // with the speed that the caller wants

	onTiles              timing  // the slices since secondsPerGeneration was last measured
	secondsPerGeneration float64 // on tiles: measured while the world is there, and else estimated

	trial     trial
	announced bool // whether the user has been told that the world is on the tree
}

// trial is the world's present stay on the tree.
type trial struct {
	from            location
	firstGeneration int64
	wasTooBig       bool    // for the caller's snapshots, even before it
	seconds         float64 // in all
	jumpSeconds     float64 // of the jump under way, which the credit has not paid yet
	// correction scales estimateOnTiles to what was measured when the world left the tiles. It is 0 if nothing was.
	correction float64
}

const (
	// shareOfSpent is the part of the time spent that adds to the credit, and shareOfAhead that of the time to come.
	shareOfSpent, shareOfAhead = 0.03, 0.015
	// leastTreeInterval is the fewest generations between two looks at the cells, for the tree to be the faster.
	leastTreeInterval = 256
	// leastTreeChoiceSlice is long enough to time the tiles, and for a small tree to get going.
	leastTreeChoiceSlice = 10 * time.Millisecond
	// secondsPerByteConverted is the seconds that a byte of tiles takes to become a tree, and again to come back.
	secondsPerByteConverted = 5e-9
)

// Expect says that the next steps are parts of one run of so many generations, and that the caller does not
// need the cells between them. Auto then judges the tree by that whole run. It holds until the next call.
func (w *Simulation) Expect(generations int64) {
	w.treeChoice.aimAt(w.Generation() + generations)
	w.treeChoice.goalIsStated = true
}

// SetKeepingUp says whether the world is as fast as the caller wants. If so, Auto leaves it on the tree or on tiles.
func (w *Simulation) SetKeepingUp(keepingUp bool) { w.treeChoice.keepingUp = keepingUp }

// WantFaster says that the caller now asks for more generations a second, so the tree gets a new head start.
func (w *Simulation) WantFaster() {
	c := &w.treeChoice
	c.headStart, c.retryAt = headStartDue, 0
}

// KeepSnapshotsUnder keeps Auto from taking a world off the tree if its SnapshotCost would then exceed so many bytes.
func (w *Simulation) KeepSnapshotsUnder(bytes int64) { w.largestSnapshot = bytes }

// MaySkipGenerations reports whether the world is on the tree, or Auto could move it there.
func (w *Simulation) MaySkipGenerations() bool { return w.SkipsGenerations() || w.mayUseTree() }

func (c *treeChoice) aimAt(goal int64) {
	c.goalIsSteady = goal == c.goal
	c.goal = goal
}

func (w *Simulation) mayUseTree() bool {
	return w.Choice() == Auto && hashlife.Check(w.Rule(), w.Colored()) == nil
}

// isJudging reports whether Auto is to weigh the tree against tiles in the next slice.
func (w *Simulation) isJudging() bool { return w.mayUseTree() && !w.treeChoice.keepingUp }

// treeChoiceSlice is long enough for judging to cost little, and on the tree no longer than the credit lasts.
func (w *Simulation) treeChoiceSlice() time.Duration {
	seconds := w.treeChoice.spent / 4
	if w.location == onTree {
		seconds = max(w.creditLeft(), w.treeChoice.trial.seconds/4)
	}
	return max(leastTreeChoiceSlice, time.Duration(min(seconds, 1)*float64(time.Second)))
}

// secondsAhead guesses how long the rest of the run would take on tiles.
func (w *Simulation) secondsAhead() float64 {
	c := &w.treeChoice
	// A goal that changes with every slice, as in a window that plays, says nothing of the run's length.
	var asked int64
	if c.goalIsSteady {
		asked = c.goal - w.Generation()
	}
	return float64(w.generationsAhead(asked)) * c.secondsPerGeneration
}

// creditLeft is the seconds that the tree may still lose against tiles.
func (w *Simulation) creditLeft() float64 {
	c, ahead := &w.treeChoice, w.secondsAhead()
	// Beyond about ten seconds this grows only as the root, since a tree that will gain does so early.
	forAhead := min(shareOfAhead*ahead, 0.05*math.Sqrt(ahead))
	return c.credit + forAhead + float64(w.Underway())*c.secondsPerGeneration - c.trial.jumpSeconds
}

// giveUp records the time that leaving the tree has cost. The next trial waits until the run is twice as old.
func (w *Simulation) giveUp(cost time.Duration) {
	c := &w.treeChoice
	c.credit -= c.trial.jumpSeconds + cost.Seconds()
	c.trial.jumpSeconds = 0
	c.retryAt = 2 * c.spent
	w.engine.failedTrials++
}

// considerTree comes before a slice of up to n generations. It moves the world to the tree if the credit covers that.
func (w *Simulation) considerTree(n, interval int64, allowed time.Duration) {
	c := &w.treeChoice
	if c.goalIsStated {
		interval = c.goal - w.Generation()
	} else {
		c.aimAt(w.Generation() + n)
	}
	if !w.isJudging() || w.location == onTree || interval < leastTreeInterval || c.spent < c.retryAt {
		return
	}
	if c.secondsPerGeneration == 0 {
		c.secondsPerGeneration = w.estimateOnTiles(interval)
	}
	// A trial takes at least a slice and two conversions. A third conversion is the margin.
	conversions := 3 * conversionCost(w.Usage())
	cheapestTrial := conversions + leastTreeChoiceSlice.Seconds()
	w.considerHeadStart(conversions, allowed)
	enoughToGain := w.secondsAhead() >= 2*cheapestTrial
	if enoughToGain && w.creditLeft() >= cheapestTrial && (c.mayStall || !convertsSlowly(w.Usage(), allowed)) {
		w.moveToTree(interval)
	}
}

// conversionCost is the seconds of a move between tiles and the tree.
func conversionCost(u engine.Usage) float64 {
	return secondsPerMove + secondsPerByteConverted*float64(u.Bytes)
}

// convertsSlowly reports whether such a move would take as long as several of the caller's slices.
func convertsSlowly(u engine.Usage, allowed time.Duration) bool {
	return conversionCost(u) > 3*allowed.Seconds()
}

// judgeTree takes in a slice of stepping, and reports whether it has moved the world off the tree.
func (w *Simulation) judgeTree(last slice) bool {
	c := &w.treeChoice
	if !w.isJudging() {
		c.trial.jumpSeconds = 0
		return false
	}
	c.spent += last.took.Seconds()
	c.credit += shareOfSpent * last.took.Seconds()
	if w.location != onTree {
		c.timeTiles(last)
		return false
	}
	if c.goalIsStated {
		last.interval = c.goal - w.Generation() + last.stepped
	}
	w.payForJumps(last)
	if w.creditLeft() >= 0 {
		return false
	}
	// The pattern may have grown since the last jump ended, and be slower on tiles too. Only another end shows that.
	if last.stepped == 0 && w.EndJumpSoon() {
		return false
	}
	worthLeaving := -w.creditLeft() > secondsPerByteConverted*float64(w.Usage().Bytes)
	keepsSnapshots := c.trial.wasTooBig || !w.isTooBigAsTiles()
	return worthLeaving && keepsSnapshots && w.moveToTiles(forSpeed)
}

func (c *treeChoice) timeTiles(last slice) {
	c.onTiles.add(last)
	if c.onTiles.took >= leastTreeChoiceSlice/2 && c.onTiles.generations > 0 {
		c.secondsPerGeneration = c.onTiles.took.Seconds() / float64(c.onTiles.generations)
		c.onTiles = timing{}
	}
}

// payForJumps adds to the credit what tiles would have taken for the jumps that have ended, and takes what they took.
func (w *Simulation) payForJumps(last slice) {
	c := &w.treeChoice
	w.considerHeadStart(0, last.allowed)
	c.trial.seconds += last.took.Seconds()
	c.trial.jumpSeconds += last.took.Seconds()
	before := c.secondsPerGeneration
	// A new estimate must measure the new nodes, so it is not made while the tree is far ahead.
	isClose := last.stepped > 0 && float64(last.stepped)*before < 16*c.trial.jumpSeconds
	if before == 0 || isClose {
		c.secondsPerGeneration = w.estimateOnTiles(last.interval) * cmp.Or(c.trial.correction, 1)
	}
	if last.stepped == 0 {
		return
	}
	gain := float64(last.stepped)*(before+c.secondsPerGeneration)/2 - c.trial.jumpSeconds
	// Earlier gains may pay for a long jump, but must not hide for long that the pattern has turned to chaos.
	c.credit = min(c.credit+gain, max(c.credit, headStartSeconds, c.trial.seconds/4))
	c.trial.jumpSeconds = 0
	if gain > 0 || last.left == 0 {
		w.announceTree(forSpeed)
	}
}

// isTooBigAsTiles allows for the empty tiles that stepping adds around the others.
func (w *Simulation) isTooBigAsTiles() bool {
	return w.largestSnapshot > 0 && max(w.SnapshotCost(), 2*w.UnpackedBytes()) > w.largestSnapshot
}

// estimateOnTiles is the seconds that a generation of the world's cells would take on the CPU.
func (w *Simulation) estimateOnTiles(interval int64) float64 {
	usage := w.Usage()
	return w.engine.speeds.seconds(onCPU, work{
		method: w.method(), generations: 1, interval: float64(max(interval, 1)),
		tiles: float64(usage.AwakeTiles), cells: float64(usage.AwakeCells),
	})
}

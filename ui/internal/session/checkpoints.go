package session

import (
	"math"
	"slices"
	"time"
)

const (
	// checkpointBudget bounds the memory of all checkpoints together.
	checkpointBudget = 512 << 20
	// largestCheckpoint keeps the read-back short enough to go unnoticed.
	largestCheckpoint = 32 << 20
	mostCheckpoints   = 256
	// replayTime is the work between two checkpoints, and so the most that Back waits.
	replayTime = 100 * time.Millisecond
)

// checkpoint can put a world at one moment.
type checkpoint struct {
	at      moment
	restore change
	bytes   int64 // 0 for a start, which is never thinned out
}

type checkpoints struct {
	kept []checkpoint // in order of time
	// owed is the work since the last checkpoint, and spacing how much calls for the next.
	owed, spacing   time.Duration
	limit, eachUpTo int64
}

func newCheckpoints() checkpoints {
	return checkpoints{spacing: replayTime, limit: checkpointBudget, eachUpTo: largestCheckpoint}
}

// TooBig reports whether the world is too large for checkpoints.
func (s *Session) TooBig() bool { return s.World.Usage().Bytes > s.eachUpTo }

func (s *Session) checkpointIfDue() {
	if s.owed < s.spacing || s.TooBig() {
		return
	}
	began := time.Now()
	if p, err := s.World.Pattern(); err == nil {
		s.remember(checkpoint{at: s.now, restore: loading(p, nil), bytes: s.World.Usage().Bytes + 1})
		s.thin(s.now.tick)
	}
	// Checkpoints may take a twentieth of the time.
	s.spacing = max(replayTime, 20*time.Since(began))
}

func (c *checkpoints) remember(added checkpoint) {
	c.owed = 0
	if i := c.latest(added.at); i < 0 || c.kept[i].at != added.at {
		c.kept = slices.Insert(c.kept, i+1, added)
	}
}

// latest returns the index of the last checkpoint not after a moment, or -1.
func (c *checkpoints) latest(m moment) int {
	i := len(c.kept) - 1
	for i >= 0 && !c.kept[i].at.notAfter(m) {
		i--
	}
	return i
}

func (c *checkpoints) forgetAfter(m moment) {
	c.kept = slices.Delete(c.kept, c.latest(m)+1, len(c.kept))
}

func (c *checkpoints) bytes() (total int64) {
	for _, kept := range c.kept {
		total += kept.bytes
	}
	return total
}

// thin drops checkpoints until they fit, so that the gaps grow with the distance from now.
func (c *checkpoints) thin(now int64) {
	for len(c.kept) > mostCheckpoints || c.bytes() > c.limit {
		victim, least := -1, math.Inf(1)
		for i := 1; i < len(c.kept); i++ {
			gap := c.kept[min(i+1, len(c.kept)-1)].at.tick - c.kept[i-1].at.tick
			if loss := float64(gap) / (math.Abs(float64(now-c.kept[i].at.tick)) + 1); c.kept[i].bytes > 0 && loss < least {
				victim, least = i, loss
			}
		}
		if victim < 0 {
			return
		}
		c.kept = slices.Delete(c.kept, victim, victim+1)
	}
}

package sim

// This file decides which worlds give the tree a first credit: all but soups, which are dense and irregular.

import (
	"math"
	"time"

	"github.com/lifegl/lifegl/internal/device/tile"
)

const (
	// headStartSeconds is enough for most patterns to begin to repeat.
	headStartSeconds = 0.2
	// longestStall is the seconds that a move with a head start may take.
	longestStall = 1
	// These are the shares of their tiles' cells that a fresh soup and its ash fill, at the least.
	soupDensity, ashDensity = 1.0 / 10, 1.0 / 64
)

type headStartState int

const (
	headStartDue       headStartState = iota
	headStartIfRegular                // it is dense, and finding out more must wait for a long run
	headStartDecided
)

// considerHeadStart grants it, beyond the seconds of the moves, if it is due and the world is no soup.
func (w *Simulation) considerHeadStart(moves float64, allowed time.Duration) {
	c := &w.treeChoice
	switch {
	case c.headStart == headStartDecided:
	case w.location == onTree:
		w.grantHeadStart(moves)
	case conversionCost(w.Usage()) > longestStall:
		c.headStart = headStartDecided
	case c.headStart == headStartDue && w.isSparse(allowed):
		w.grantHeadStart(moves)
	case w.secondsAhead() < 10*moves:
		c.headStart = headStartIfRegular
	case w.isRegular():
		w.grantHeadStart(moves)
	default:
		c.headStart = headStartDecided
	}
}

// grantHeadStart halves it for each of the engine's worlds that has wasted one, as many in a sweep may.
func (w *Simulation) grantHeadStart(moves float64) {
	c, seconds := &w.treeChoice, headStartSeconds
	if w.engine.ExpectedGenerations > 0 {
		seconds = math.Ldexp(seconds, -w.engine.failedTrials)
	}
	c.credit = max(c.credit, seconds+moves)
	c.headStart, c.mayStall = headStartDecided, true
}

func (w *Simulation) isDenserThan(share float64) bool {
	tiles := w.Usage().Bytes / tile.KindOf(w.Rule(), false).Bytes()
	return float64(w.Population()) > share*float64(tiles)*tile.Side*tile.Side
}

// isSparse asks more of a world that is slow to move.
func (w *Simulation) isSparse(allowed time.Duration) bool {
	if convertsSlowly(w.Usage(), allowed) {
		return !w.isDenserThan(ashDensity)
	}
	return !w.isDenserThan(soupDensity)
}

func (w *Simulation) isRegular() bool {
	made, err := newTree(w.Universe.Stream(), w.roomIfRegular(float64(w.Usage().Bytes)))
	if err == nil {
		made.Close()
	}
	return err == nil
}

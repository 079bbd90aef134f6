package sweep

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/lifegl/lifegl/internal/app/run"
	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/patterns"
)

// Start is a pattern and, unless it is nil, a soup over it.
type Start struct {
	Pattern *patterns.Pattern
	Soup    *patterns.Soup
	Seeded  bool // whether another seed would give the pattern other cells
}

// quickToExpand is the size in bytes up to which a tree is turned into plain cells. A larger one is too
// large for an ensemble, and the engine decides what to do with it.
const quickToExpand = 16 << 20

// load returns the start under one of Rules. The caller must not change it.
func (p *Plan) load(ruleText string, seed uint64) (Start, error) {
	if s, known := p.starts.Get(ruleText); known && (!s.Seeded || s.Pattern.Seed == seed) {
		return s, nil
	}
	s, err := p.Load(ruleText, seed)
	if err != nil {
		return s, err
	}
	// Rows go by the live cells, so without walls the marks are only in the way.
	if !sim.HasWalls(s.Pattern) {
		s.Pattern = s.Pattern.WithoutHistory()
	}
	if cells, err := s.Pattern.Expand(quickToExpand); err == nil {
		s.Pattern = cells
	}
	p.starts.Add(ruleText, s)
	return s, nil
}

// fingerprint is the text that stands for the start in the name of a search. It must never change.
func (s Start) fingerprint() string {
	p := s.Pattern
	text := fmt.Sprintf("%s generation=%d colored=%t ", run.RuleIdentity(p.Rule), p.Generation, p.Colored)
	if p.Tree == nil {
		text += "cells=" + hex(p.Cells.Checksum())
	} else {
		// The tree is too large for a checksum.
		text += fmt.Sprintf("tree=%s,%s", p.Tree.Population(), rectText(p.Tree.Bounds()))
	}
	if soup := s.Soup; soup != nil {
		text += fmt.Sprintf(" soup=%s,%s,%s", rectText(soup.Area), decimal(soup.Density), decimal(soup.RedShare))
		if soup.Palette != nil {
			text += fmt.Sprint(" palette=", *soup.Palette)
		}
		if soup.Ignite != nil {
			text += " ignite=" + strings.Join(soup.Ignite.Places(), ";")
		}
	}
	return text
}

func rectText(r patterns.Rect) string { return fmt.Sprintf("%d,%d,%d,%d", r.X, r.Y, r.Width, r.Height) }

// treeDigest depends on the cells and the rule alone, and not on how a file lays the nodes out.
func (s Start) treeDigest() (string, error) {
	bare := patterns.New(s.Pattern.Rule)
	bare.Cells, bare.Tree = nil, s.Pattern.Tree
	hash := sha256.New()
	_, err := patterns.Write(hash, ".mc", bare)
	return string(hash.Sum(nil)), err
}

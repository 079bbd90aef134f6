package hashlife

import (
	"cmp"
	"math/bits"
	"time"
)

// pace chooses how far to jump. One jump over the whole way is the quickest, because the end of each puts the
// whole pattern together. But only there is a generation to show, to save, or to hand to another engine.
//
// So the first jump aims at the goal, and is cut short if it takes too long. The shorter jump goes as far as the
// long one had got, and finds most of its work in the memos. Jumps then double while there is time.
type pace struct {
	stride int64 // the length of a jump, unless the goal is nearer; or 0 while none has been cut short
	// atStride is the generations at this stride, modulo twice the stride. The stride doubles only when that
	// is 0, so that jumps start at multiples of their length, where earlier memos fit.
	atStride int64
	limit    int64 // on the stride, after a jump that passed the end of the coordinates; or 0

	goal    int64
	towards time.Duration // spent on the way to that goal
	// patience is how long the caller will gladly wait for a generation.
	patience time.Duration
	// overhead is what the last shortened jump took. That is about what a jump of any length costs.
	overhead time.Duration

	// The jump in hand, if its length is not 0.
	length    int64
	spent     time.Duration
	shortened bool // whether it stands for a longer one
	collected bool // whether it has needed a collection
}

// briefJump is the time that a jump may always take.
const briefJump = 100 * time.Millisecond

// allowance is the time that a jump may take. It grows with the run, and keeps the overhead a small share.
func (p *pace) allowance() time.Duration {
	return max(briefJump, p.patience, p.towards/4, 8*p.overhead)
}

// aimAt is for a caller who steps in slices of that length.
func (p *pace) aimAt(goal int64, slice time.Duration) {
	p.patience = 4 * min(slice, time.Hour)
	if goal != p.goal {
		p.goal, p.towards = goal, 0
	}
}

// next returns the length of the jump to work on.
func (p *pace) next(most int64) int64 {
	if p.length == 0 || p.length > most {
		p.length, p.spent, p.collected = min(cmp.Or(p.stride, longestJump), most), 0, false
	}
	return p.length
}

func (p *pace) spend(d time.Duration) {
	p.spent += d
	p.towards += d
}

// finished doubles the stride if there is time for it.
func (p *pace) finished() {
	if p.shortened {
		p.overhead = p.spent
	}
	if p.length == p.stride {
		p.atStride = (p.atStride + p.length) % (2 * p.stride)
		if p.atStride == 0 && p.spent < p.allowance()/2 && p.stride < cmp.Or(p.limit, longestJump) {
			p.stride *= 2
			p.atStride = p.stride
		}
	}
	p.length, p.shortened = 0, false
}

// paused cuts a jump short that has used up its allowance, and is not half done.
func (p *pace) paused(progress float64) {
	if p.spent > p.allowance() && progress < 0.5 {
		p.cutShort(progress)
	}
}

// cutShort gives up the jump for one that ends where it has got to, and reports whether there is such a one.
func (p *pace) cutShort(progress float64) bool {
	// A jump that is shorter than the leaves' own takes as long.
	if p.length <= reach {
		return false
	}
	covered := max(uint64(progress*float64(p.length)), reach)
	p.shortenTo(min(covered, uint64(p.length-1)))
	return true
}

// shorten gives up the jump for one of about a quarter of its length, and reports whether there is one.
func (p *pace) shorten() bool {
	can := p.length > 1
	p.shortenTo(max(uint64(p.length/4), 1))
	return can
}

func (p *pace) shortenTo(most uint64) {
	p.stride = 1 << (bits.Len64(most) - 1)
	p.length, p.atStride, p.shortened = 0, 0, true
}

// shortenForGood is shorten, and never lets the stride grow again.
func (p *pace) shortenForGood() bool {
	can := p.shorten()
	p.limit = p.stride
	return can
}

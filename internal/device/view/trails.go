package view

// trails is where cells have been, over the pictures of one Blocks.
type trails struct {
	lattice    Lattice
	generation int64
	// live is the last picture's own inks, and past what was left of those before it.
	live, past []uint32
}

const (
	// freshTrail is the share, out of 256, of a cell's opacity that it leaves behind.
	freshTrail = 84
	// fading is the share that a trail keeps from one picture to the next.
	fading = 248
)

func faded(ink, share uint32) uint32 { return ink>>24*share>>8<<24 | ink&0xffffff }

// AddTrails fills the empty blocks with what is left of earlier generations, if the lattice
// asks for that. An edit leaves no trail, and going back in time wipes them.
func (b *Blocks) AddTrails(l Lattice, generation int64) {
	t := &b.trails
	isAlike := l.Level == t.lattice.Level && l.OfStates == t.lattice.OfStates
	if !l.Trails || generation < t.generation || !isAlike {
		*t = trails{}
	}
	if !l.Trails {
		return
	}
	if generation > t.generation {
		for i, ink := range t.live {
			if ink != 0 {
				t.past[i] = faded(ink, freshTrail)
			} else if t.past[i] != 0 {
				t.past[i] = faded(t.past[i], fading)
			}
		}
	}
	if l.Area() != t.lattice.Area() {
		t.past = moved(t.past, t.lattice, l)
	}
	t.lattice, t.generation = l, generation
	t.live = append(t.live[:0], b.Inks...)
	for i, ink := range t.live {
		if ink == 0 {
			b.Inks[i] = t.past[i]
		}
	}
}

// moved returns inks as they lie on another lattice of the same level.
func moved(inks []uint32, from, to Lattice) []uint32 {
	result, shared := make([]uint32, to.Columns*to.Rows), from.Area().Intersect(to.Area())
	if shared.Empty() {
		return result
	}
	row := func(inks []uint32, l Lattice, y int64) []uint32 {
		return inks[int((y-l.Y)>>l.Level)*l.Columns+int((shared.X-l.X)>>l.Level):][:shared.Width>>l.Level]
	}
	for y := shared.Y; y < shared.Y+shared.Height; y += 1 << to.Level {
		copy(row(result, to, y), row(inks, from, y))
	}
	return result
}

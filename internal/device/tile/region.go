package tile

import "math/bits"

// Region is the jobs of one square of tiles. Under Larger than Life they are counted together, and so share one halo.
type Region struct {
	Jobs []int // indices
	X, Y int64 // of the first job's tile
	Box  Box   // around the windows, counted from there
}

// RegionSide is that of the squares: a power of two, and at least four times the range.
func RegionSide(ruleRange int) int { return max(4<<bits.Len(uint(ruleRange)), 2*Side) }

// RegionsOf groups jobs by squares of that side. The sides of each box are moved out to multiples of a power of two.
func RegionsOf(jobs []*Job, side int, multiple int32) (regions []Region) {
	numbers := map[[2]int64]int{}
	// The last tile of a finite axis may lie off the others' grid, and then goes into a region apart.
	squareAndGrid := -int64(side) | (Side - 1)
	for i, job := range jobs {
		square := [2]int64{job.X & squareAndGrid, job.Y & squareAndGrid}
		if _, known := numbers[square]; !known {
			numbers[square] = len(regions)
			regions = append(regions, Region{X: job.X, Y: job.Y})
		}
		region, window := &regions[numbers[square]], job.Window
		window.X0, window.X1 = window.X0&-multiple, (window.X1+multiple-1)&-multiple
		region.Box = region.Box.Union(window.Move(int32(job.X-region.X), int32(job.Y-region.Y)))
		region.Jobs = append(region.Jobs, i)
	}
	return regions
}

// Size is that of the box.
func (r *Region) Size() (width, height int) {
	return int(r.Box.X1 - r.Box.X0), int(r.Box.Y1 - r.Box.Y0)
}

// CornerOf returns where a job's tile begins, counted from the box's corner.
func (r *Region) CornerOf(job *Job) (x, y int) {
	return int(job.X-r.X) - int(r.Box.X0), int(job.Y-r.Y) - int(r.Box.Y0)
}

// Cells returns the parts of tiles under the box, with a margin on each side and the range above and below it.
func (r *Region) Cells(find Finder, margin, ruleRange int) []Move {
	width, height := r.Size()
	left, top := r.X+int64(r.Box.X0)-int64(margin), r.Y+int64(r.Box.Y0)-int64(ruleRange)
	return find(left, top, int32(width+2*margin), int32(height+2*ruleRange))
}

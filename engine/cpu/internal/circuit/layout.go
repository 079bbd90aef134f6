package circuit

// The sizes that are built into the kernels.
const (
	RowBytes    = 32
	HaloBytes   = 2
	StrandBytes = 1472 // from one strand of a weave to the next
)

// Strand returns the offset of strand j in a weave. Strands -1 and 8 are strands
// 7 and 0, a byte before and after.
func Strand(j int) int { return (j&7)*StrandBytes + j>>3 }

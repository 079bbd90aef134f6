package cpu

import "github.com/lifegl/lifegl/engine/cpu/internal/circuit"

// These fail to compile unless the sizes are those that are built into the kernels.
var (
	_ [circuit.StrandBytes]byte = [strandBytes]byte{}
	_ [circuit.RowBytes]byte    = [rowBytes]byte{}
	_ [circuit.HaloBytes]byte   = [haloBytes]byte{}
)

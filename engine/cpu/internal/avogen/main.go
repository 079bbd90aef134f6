// Command avogen writes the vector kernels of package cpu. Each is the twin of a
// portable loop in kernels.go, which explains the arithmetic.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	for _, set := range []vectors{avx2, avx512} {
		generation(set, false)
		generation(set, true)
	}
	drawRow()
	build.Generate()
}

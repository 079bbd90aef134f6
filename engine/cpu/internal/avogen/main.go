// Command avogen writes the amd64 kernels of package cpu. Each is the twin of a
// portable loop there, which explains the arithmetic.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	for _, set := range []vectors{avx2, avx512} {
		hem(set)
		life(set)
	}
	transpose()
	gatherRows()
	scatterRows()
	build.Generate()
}

package engines

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lifegl/lifegl/gpu"
)

// KernelFlags returns the flags that force a kernel shape, each after a space.
func KernelFlags(kernel gpu.Options) (flags string) {
	for i, value := range []int{kernel.Depth, kernel.Width, kernel.Rows} {
		if value != 0 {
			flags += fmt.Sprintf(" --kernel-%s %d", []string{"depth", "width", "rows"}[i], value)
		}
	}
	return flags
}

// DescribeKernel names a kernel shape, as in "depth 4, width 128".
func DescribeKernel(kernel gpu.Options) string {
	return cmp.Or(strings.Join(strings.Split(KernelFlags(kernel), " --kernel-")[1:], ", "), "default")
}

//go:build cgo

package gpu

import (
	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/lifegl/lifegl/internal/base/memory"
)

// DefaultMemory is half the RAM for a software renderer. For hardware it is most
// of the free video memory if the driver tells, and else 2 GiB.
func (d *Device) DefaultMemory() int64 {
	if d.software {
		return memory.DefaultBudget()
	}
	if d.enter() != nil {
		return 0
	}
	return askVideoMemory().budget(memory.DefaultBudget())
}

// videoMemory is in bytes. What the driver does not tell is 0.
type videoMemory struct {
	dedicated, free int64
	shared          int64 // the free RAM that the GPU may use too
}

func askVideoMemory() videoMemory {
	const dedicatedNVX, availableNVX, textureFreeATI = 0x9047, 0x9049, 0x87fc
	ask := func(name uint32, index int) int64 {
		var kibibytes [4]int32
		gl.GetIntegerv(name, &kibibytes[0])
		return int64(kibibytes[index]) * 1024
	}
	var v videoMemory
	if hasExtension("GL_ATI_meminfo") {
		v.free, v.shared = ask(textureFreeATI, 0), ask(textureFreeATI, 2)
	}
	if hasExtension("GL_NVX_gpu_memory_info") {
		v.dedicated, v.free = ask(dedicatedNVX, 0), ask(availableNVX, 0)
	}
	return v
}

// largestCarveOut is the most RAM that a laptop's firmware sets aside for its GPU by default. Such a
// GPU reaches the rest of the RAM just as fast.
const largestCarveOut = 1 << 30

// budget takes no more of the shared RAM than the CPU engine would.
func (v videoMemory) budget(hostBudget int64) int64 {
	if v.free == 0 {
		return 2 << 30
	}
	budget := v.free * 3 / 4
	if max(v.dedicated, v.free) <= largestCarveOut {
		budget += min(v.shared*3/4, hostBudget)
	}
	return budget
}

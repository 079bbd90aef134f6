//go:build cgo

package gpu

import "testing"

func TestBudgetCountsSharedMemoryOnlyBesideACarveOut(t *testing.T) {
	const mebibyte, hostBudget = 1 << 20, 4 << 30
	for _, c := range []struct {
		name                          string
		dedicated, free, shared, want int64 // in MiB
	}{
		{"a laptop", 256, 256, 4096, 192 + 3072},
		{"a laptop with little RAM to spare", 512, 400, 16384, 300 + 4096},
		{"a card", 16384, 16000, 32768, 12000},
		{"a card that is nearly full", 16384, 800, 32768, 600},
		{"a driver that does not tell", 0, 0, 0, 2048},
	} {
		v := videoMemory{c.dedicated * mebibyte, c.free * mebibyte, c.shared * mebibyte}
		got := v.budget(hostBudget) / mebibyte
		if got != c.want {
			t.Errorf("%s: the budget is %d MiB, want %d", c.name, got, c.want)
		}
	}
}

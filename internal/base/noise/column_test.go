package noise

import (
	"math/rand/v2"
	"testing"
)

func TestColumnSumAddsUpItsRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for plane := range 200 {
		x, y := random.Int64()<<5>>3&^31, random.Int64()<<1>>3
		var keys [32]uint64
		var rows [32]uint32
		var want uint64
		for i := range rows {
			rows[i] = random.Uint32()
			want += GroupSum(x, y+int64(i), plane%8, rows[i])
		}
		RowKeys(&keys, y, plane%8)
		if got, plain := ColumnSum(x, &keys, &rows), plainColumnSum(x>>5, &keys, &rows); got != want || plain != want {
			t.Fatalf("at (%d, %d) the sums are %x and %x, and should be %x", x, y, got, plain, want)
		}
	}
}

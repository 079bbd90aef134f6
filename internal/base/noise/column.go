package noise

// RowKeys sets the keys of one plane's rows, from row y downwards, for ColumnSum.
func RowKeys(keys *[32]uint64, y int64, plane int) {
	for i := range keys {
		keys[i] = rowKey(y+int64(i), layerOf(plane))
	}
}

// ColumnSum is GroupSum for 32 rows, one below the other.
func ColumnSum(x int64, keys *[32]uint64, rows *[32]uint32) uint64 {
	return columnSum(x>>5, keys, rows)
}

// columnSum is replaced where there is vector code.
var columnSum = plainColumnSum

func plainColumnSum(group int64, keys *[32]uint64, rows *[32]uint32) (sum uint64) {
	for y, cells := range rows {
		sum += uint64(cells) * weight(group, keys[y])
	}
	return sum
}

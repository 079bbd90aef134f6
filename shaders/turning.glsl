// Rows of one texel, whose words and halo form a ring. Five turns bring it back to where it was.

// The first word of a row: the cells to its left, its own, and those to its right.
uvec3 firstWordOf(Row row) {
    uint cells = row.cells[0].x;
    return uvec3(cells << 1 | row.halo >> 31, cells, cells >> 1 | row.cells[0].y << 31);
}

// Turns the ring of a row's words, so that the next comes first.
Row turned(Row row) {
    return Row(uvec4[](uvec4(row.cells[0].yzw, row.halo)), row.cells[0].x);
}

struct Rows {
    Row above, middle, below;
};

Rows turned(Rows rows) {
    return Rows(turned(rows.above), turned(rows.middle), turned(rows.below));
}

// One generation of a B/S rule, for rows that stream through it.

#include "fate.glsl"

// What a generation remembers while rows stream through it: the last row, and
// for the last two the sum of each cell with its left and right neighbours.
struct Stage {
    Row cells, ones, twos, onesAbove, twosAbove;
};

// Takes in a row, and returns the next generation of the row above it.
Row advance(inout Stage s, Row row) {
    Row left, right, ones, twos, next;
    neighbours(row, left, right);
    for (int t = 0; t < TEXELS; t++) {
        ones.cells[t] = left.cells[t] ^ right.cells[t] ^ row.cells[t];
        twos.cells[t] = MAJORITY(left.cells[t], right.cells[t], row.cells[t]);
        for (int w = 0; w < 4; w++) {
            next.cells[t][w] = fate(s.cells.cells[t][w], s.onesAbove.cells[t][w], s.ones.cells[t][w], ones.cells[t][w],
                                    s.twosAbove.cells[t][w], s.twos.cells[t][w], twos.cells[t][w]);
        }
    }
    ones.halo = left.halo ^ right.halo ^ row.halo;
    twos.halo = MAJORITY(left.halo, right.halo, row.halo);
    next.halo = fate(s.cells.halo, s.onesAbove.halo, s.ones.halo, ones.halo, s.twosAbove.halo, s.twos.halo, twos.halo);
    s = Stage(row, ones, twos, s.ones, s.twos);
    return next;
}

Stage emptyStage() {
    Row empty;
    for (int t = 0; t < TEXELS; t++) {
        empty.cells[t] = uvec4(0);
    }
    empty.halo = 0u;
    return Stage(empty, empty, empty, empty, empty);
}

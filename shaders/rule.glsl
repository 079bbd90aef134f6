// One generation of a B/S rule, bit-sliced: each operation handles 32 cells.

#ifndef BIRTH
#define BIRTH 8     // bit n: born with n neighbours
#define SURVIVAL 12 // bit n: survives with n
#endif

// What a generation remembers while rows stream through it: the last row, and
// for the last two the sum of each cell with its left and right neighbours.
struct Stage {
    Row cells, ones, twos, onesAbove, twosAbove;
};

// The rule is constant, so the compiler folds most of these choices away.
#define FATE(total) (alive & (uint(SURVIVAL << 1 >> total & 1) * ~0u) | ~alive & (uint(BIRTH >> total & 1) * ~0u))
#define PICK(bit, clear, set) ((bit) & (set) | ~(bit) & (clear))
#define PAIR(total) PICK(one, FATE(total), FATE((total + 1)))

uvec4 majority(uvec4 a, uvec4 b, uvec4 c) {
    return a & b | (a ^ b) & c;
}

// The 3x3 total, the cell included, is one + 2 * (carry + two) + 4 * four.
uvec4 fate(uvec4 alive, uvec4 one, uvec4 carry, uvec4 two, uvec4 four) {
#if BIRTH == 8 && SURVIVAL == 12
    // A total of 3, or of 4 with the cell alive.
    return (one | alive) & (four ^ (one | carry)) & ~(one ^ carry ^ two);
#else
    uvec4 bit1 = carry ^ two, bit2 = four ^ carry & two, bit3 = four & carry & two;
    return PICK(bit3, PICK(bit2, PICK(bit1, PAIR(0), PAIR(2)), PICK(bit1, PAIR(4), PAIR(6))), PAIR(8));
#endif
}

uvec4 advanceWords(uvec4 left, uvec4 cells, uvec4 right, inout uvec4 last,
                   inout uvec4 ones, inout uvec4 twos, inout uvec4 onesAbove, inout uvec4 twosAbove) {
    uvec4 onesBelow = left ^ right ^ cells, twosBelow = majority(left, right, cells);
    uvec4 next = fate(last, onesAbove ^ ones ^ onesBelow, majority(onesAbove, ones, onesBelow),
                      twosAbove ^ twos ^ twosBelow, majority(twosAbove, twos, twosBelow));
    onesAbove = ones;
    twosAbove = twos;
    ones = onesBelow;
    twos = twosBelow;
    last = cells;
    return next;
}

// Takes in a row, and returns the next generation of the row above it.
Row advance(inout Stage s, Row row) {
    Row left, right, next;
    neighbours(row, left, right);
    for (int t = 0; t < TEXELS; t++) {
        next.cells[t] = advanceWords(left.cells[t], row.cells[t], right.cells[t], s.cells.cells[t],
                                     s.ones.cells[t], s.twos.cells[t], s.onesAbove.cells[t], s.twosAbove.cells[t]);
    }
    // The halo goes through the same code as a vector, of which only .x is kept.
    uvec4 last = uvec4(s.cells.halo), ones = uvec4(s.ones.halo), twos = uvec4(s.twos.halo);
    uvec4 onesAbove = uvec4(s.onesAbove.halo), twosAbove = uvec4(s.twosAbove.halo);
    next.halo = advanceWords(uvec4(left.halo), uvec4(row.halo), uvec4(right.halo), last, ones, twos, onesAbove, twosAbove).x;
    s.cells.halo = last.x;
    s.ones.halo = ones.x;
    s.twos.halo = twos.x;
    s.onesAbove.halo = onesAbove.x;
    s.twosAbove.halo = twosAbove.x;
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

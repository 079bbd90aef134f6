// A rule as bitwise logic, in which each operation handles 32 cells. The host defines CIRCUIT as the
// rule's gates (gpu/circuit.go), unless the rule is Conway's.

#ifndef SUMMED
#define SUMMED 1 // whether the rule needs only the number of live neighbours
#endif

#ifndef HISTORY
#define HISTORY 0 // whether odd states are alive, and state 6 is a wall
#endif

// Bit p of each cell's state is in plane p.
struct State {
    uint planes[PLANES];
};

uint aliveIn(State state) {
    uint alive = state.planes[0];
    for (int p = 1; p < PLANES && HISTORY == 0; p++) {
        alive &= ~state.planes[p];
    }
    return alive;
}

// A logic.Line: whether each cell is alive, with what the rule needs of the cells to its left and right.
// Under a summed rule a and b are the two digits of the sum of all three, and else those two cells.
struct Line {
    uint cell, a, b;
#if HISTORY
    uvec3 walls; // as withNeighbours gives them
#endif
};

// Takes live cells as withNeighbours gives them.
Line lineOf(uvec3 alive) {
    uint left = alive.x, cell = alive.y, right = alive.z;
    Line line;
    line.cell = cell;
#if SUMMED
    line.a = left ^ right ^ cell;
    line.b = MAJORITY(left, right, cell);
#else
    line.a = left;
    line.b = right;
#endif
    return line;
}

uniform uint firstOdd; // all ones if the pass starts from an odd generation

// The state after generation g of the pass.
State nextState(State state, Line above, Line middle, Line below, int g) {
#ifdef CIRCUIT
    uint odd = firstOdd ^ uint(-(g & 1));
    CIRCUIT
#else
    // The 3x3 total, the cell included, is one + 2 * (carry + two) + 4 * four.
    uint one = above.a ^ middle.a ^ below.a, carry = MAJORITY(above.a, middle.a, below.a);
    uint two = above.b ^ middle.b ^ below.b, four = MAJORITY(above.b, middle.b, below.b);
    uint alive = state.planes[0];
#if TERNARY
    // The same as below in three steps of three inputs, which a search of all such circuits found.
    uint middling = two & four | (carry ^ two);
    state.planes[0] = (alive | one) & ~(four & middling | (one ^ middling));
#else
    // A total of 3, or of 4 with the cell alive.
    state.planes[0] = (one | alive) & (four ^ (one | carry)) & ~(one ^ carry ^ two);
#endif
#endif
    return state;
}

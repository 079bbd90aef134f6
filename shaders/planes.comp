#version 430 core
#extension GL_GOOGLE_include_directive : require
// One generation of a rule with many states, in few registers. Of the rows around the one that it
// steps, an invocation keeps only the live cells.

#include "tiles.glsl"
#include "strip.glsl"
#include "turning.glsl"
#include "circuit.glsl"

// A loop up to a uniform is not unrolled, and so has one plane in registers at a time.
uniform int planeCount = PLANES;

Row loadAlive(int y) {
    Row alive = loadRow(0, y);
    for (int p = 1; p < planeCount; p++) {
        Row higher = loadRow(p, y);
        alive.cells[0] &= ~higher.cells[0];
        alive.halo &= ~higher.halo;
    }
    return alive;
}

Line firstLineOf(Row row) {
    uvec3 word = firstWordOf(row);
    return lineOf(word.x, word.y, word.z);
}

void stepRow(inout Rows alive, int y) {
    Cells cells = loadCells(ownTile, column, y);
    // The words pass through the first place of their rows, so that the circuit is there only once.
    for (int w = 0; w < 4; w++) {
        State state;
        for (int p = 0; p < PLANES; p++) {
            state.planes[p] = cells.planes[p].x;
        }
        state = fate(state, firstLineOf(alive.above), firstLineOf(alive.middle), firstLineOf(alive.below), 0);
        for (int p = 0; p < PLANES; p++) {
            cells.planes[p] = uvec4(cells.planes[p].yzw, state.planes[p]);
        }
        alive = turned(alive);
    }
    alive = turned(alive);
    for (int p = 0; p < planeCount; p++) {
        storeTexel(p, 0, y, cells.planes[0]);
        for (int lower = 0; lower < PLANES - 1; lower++) {
            cells.planes[lower] = cells.planes[lower + 1];
        }
    }
}

void main() {
    testify();
    if (!findStrip()) {
        return;
    }
    Rows alive;
    alive.middle = loadAlive(top - 1);
    alive.below = loadAlive(top);
    startChanges();
    for (int y = top; y < bottom; y++) {
        takeJob(job - first); // so that its neighbours need no registers meanwhile
        alive = Rows(alive.middle, alive.below, loadAlive(y + 1));
        stepRow(alive, y);
    }
    reportChanges();
}

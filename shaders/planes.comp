#version 430 core
#extension GL_GOOGLE_include_directive : require
// The strip kernel for a rule with so many states that life.comp would spill. It takes one generation in a
// pass. Of the rows around the one that it steps, an invocation keeps only the live cells.

#include "tiles.glsl"
#include "strip.glsl"
#include "ring.glsl"
#include "circuit.glsl"

// A loop up to a uniform is not unrolled, and so has one plane in registers at a time.
uniform int planeCount = PLANES;

Row loadAlive(int y) {
    Row alive = loadRow(0, y);
    for (int p = 1; p < planeCount && HISTORY == 0; p++) {
        Row higher = loadRow(p, y);
        alive.cells[0] &= ~higher.cells[0];
        alive.halo &= ~higher.halo;
    }
    return alive;
}

// History's walls. No other rule has any.
Row loadWalls(int y) {
#if HISTORY
    Row walls = Row(uvec4[](uvec4(~0u)), ~0u);
    for (int p = 1; p < planeCount; p++) {
        Row plane = loadRow(p, y);
        walls = Row(uvec4[](walls.cells[0] & plane.cells[0]), walls.halo & plane.halo);
    }
    return walls;
#else
    return Row(uvec4[](uvec4(0)), 0u);
#endif
}

Line firstLineOf(Row alive, Row walls) {
    Line line = lineOf(firstWordOf(alive));
#if HISTORY
    line.walls = firstWordOf(walls);
#endif
    return line;
}

void stepRow(inout Rows alive, inout Rows walls, int y) {
    Cells cells = loadCells(ownTile, column, y);
    // The words take turns at being first, so that the code has only one copy of the circuit.
    for (int w = 0; w < 4; w++) {
        State state;
        for (int p = 0; p < PLANES; p++) {
            state.planes[p] = cells.planes[p].x;
        }
        Line above = firstLineOf(alive.above, walls.above), below = firstLineOf(alive.below, walls.below);
        state = nextState(state, above, firstLineOf(alive.middle, walls.middle), below, 0);
        for (int p = 0; p < PLANES; p++) {
            cells.planes[p] = uvec4(cells.planes[p].yzw, state.planes[p]);
        }
        alive = rotated(alive);
        walls = rotated(walls);
    }
    alive = rotated(alive); // past the halo
    walls = rotated(walls);
    storeCells(y, cells, planeCount);
}

void main() {
    countDispatch();
    if (!findStrip()) {
        return;
    }
    Rows alive, walls;
    walls.middle = loadWalls(top - 1);
    walls.below = loadWalls(top);
    alive.middle = loadAlive(top - 1);
    alive.below = loadAlive(top);
    startChanges();
    for (int y = top; y < bottom; y++) {
        takeJob(job - first); // again, so that its neighbours' slots need no registers in stepRow
        alive = Rows(alive.middle, alive.below, loadAlive(y + 1));
        walls = Rows(walls.middle, walls.below, loadWalls(y + 1));
        stepRow(alive, walls, y);
    }
    addChangesToJob();
}

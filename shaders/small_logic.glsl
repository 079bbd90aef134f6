// A generation of a small world's strip, under a rule that is not random.

#include "circuit.glsl"

// A row's states, and the lines of its live cells.
struct Cells {
    State states[ACROSS];
    Line lines[ACROSS];
};

Cells cellsOf(Rows rows) {
    Cells cells;
    Row alive;
    for (int p = 0; p < PLANES; p++) {
        Row row = rows.planes[p];
        for (int w = 0; w < ACROSS; w++) {
            cells.states[w].planes[p] = row.words[w];
            alive.words[w] = p == 0 ? row.words[w] : alive.words[w] & ~row.words[w];
        }
        alive.before = p == 0 ? row.before : alive.before & ~row.before;
        alive.after = p == 0 ? row.after : alive.after & ~row.after;
    }
    for (int w = 0; w < ACROSS; w++) {
        cells.lines[w] = lineOf(leftOf(alive, w), alive.words[w], rightOf(alive, w));
    }
    return cells;
}

void prepareRule(Turn turn) {}

void prepareStep(Turn turn, int steps) {}

void stepStrip(int from, int to, Turn turn, int steps) {
    Cells above = cellsOf(aboveStrip(from)), middle = cellsOf(topOfStrip(from));
    for (int y = top; y < bottom; y++) {
        Cells below = cellsOf(belowRow(from, y));
        for (int w = 0; w < ACROSS; w++) {
            // In a finite world no rule alternates, so the generation does not matter.
            State next = fate(middle.states[w], above.lines[w], middle.lines[w], below.lines[w], 0);
            for (int p = 0; p < PLANES; p++) {
                storeWord(to, p, w, y, next.planes[p]);
            }
        }
        endRow();
        above = middle;
        middle = below;
    }
}

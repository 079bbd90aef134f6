// Applies a rule's circuit to whole rows of a strip.

#include "circuit.glsl"

// The words of a row as a ring: those of its texels, then its halo.
const int WORDS = 4 * TEXELS + 1;

// A row with all its planes.
struct States {
    State words[WORDS];
};

struct Lines {
    Line words[WORDS];
};

int wordBefore(int w) {
    return (w + WORDS - 1) % WORDS;
}

int wordAfter(int w) {
    return (w + 1) % WORDS;
}

uint wordOf(Row row, int w) {
    return w == WORDS - 1 ? row.halo : row.cells[min(w / 4, TEXELS - 1)][w % 4];
}

void loadPlane(inout States states, int p, int y) {
    if (p < PLANES) {
        Row row = loadRow(p, y);
        for (int w = 0; w < WORDS; w++) {
            states.words[w].planes[min(p, PLANES - 1)] = wordOf(row, w);
        }
    }
}

// This, storeStates and nextStates are written out, because a compiler that will not unroll a long loop
// puts its rows in memory.
States loadStates(int y) {
    States states;
    loadPlane(states, 0, y);
#if PLANES > 1
    loadPlane(states, 1, y);
    loadPlane(states, 2, y);
    loadPlane(states, 3, y);
    loadPlane(states, 4, y);
    loadPlane(states, 5, y);
    loadPlane(states, 6, y);
    loadPlane(states, 7, y);
#endif
    return states;
}

uvec4 texelOf(States states, int plane, int t) {
    return uvec4(states.words[4 * t].planes[plane], states.words[4 * t + 1].planes[plane],
                 states.words[4 * t + 2].planes[plane], states.words[4 * t + 3].planes[plane]);
}

void storePlane(States states, int p, int y) {
    if (p < PLANES) {
        for (int t = 0; t < TEXELS; t++) {
            storeTexel(p, t, y, texelOf(states, min(p, PLANES - 1), t));
        }
    }
}

void storeStates(int y, States states) {
    storePlane(states, 0, y);
#if PLANES > 1
    storePlane(states, 1, y);
    storePlane(states, 2, y);
    storePlane(states, 3, y);
    storePlane(states, 4, y);
    storePlane(states, 5, y);
    storePlane(states, 6, y);
    storePlane(states, 7, y);
#endif
}

// One plane of a word, as withNeighbours gives it.
uvec3 planeAround(States states, int p, int w) {
    uint before = states.words[wordBefore(w)].planes[p], after = states.words[wordAfter(w)].planes[p];
    return withNeighbours(before, states.words[w].planes[p], after);
}

Lines linesOf(States states) {
    Lines lines;
    for (int w = 0; w < WORDS; w++) {
        uint before = aliveIn(states.words[wordBefore(w)]), after = aliveIn(states.words[wordAfter(w)]);
        lines.words[w] = lineOf(withNeighbours(before, aliveIn(states.words[w]), after));
#if HISTORY
        lines.words[w].walls = planeAround(states, 1, w) & planeAround(states, 2, w);
#endif
    }
    return lines;
}

#define STEP_WORD(w) \
    states.words[w] = nextState(states.words[w], above.words[w], middle.words[w], below.words[w], g);

// A row after generation g of the pass, from the lines of itself and of the rows around it.
States nextStates(States states, Lines above, Lines middle, Lines below, int g) {
    STEP_WORD(0) STEP_WORD(1) STEP_WORD(2) STEP_WORD(3) STEP_WORD(4)
#if TEXELS == 2
    STEP_WORD(5) STEP_WORD(6) STEP_WORD(7) STEP_WORD(8)
#endif
    return states;
}

// Removes the cells that were born beyond a wall, which would else count as neighbours in the next generation.
void clearOutside(inout States states, Row allowed, bool rowInside) {
    for (int w = 0; w < WORDS; w++) {
        states.words[w].planes[0] &= wordOf(allowed, w) & (rowInside ? ~0u : 0u);
    }
}

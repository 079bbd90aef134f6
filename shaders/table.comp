#version 430 core
#extension GL_GOOGLE_include_directive : require
// The kernel for a rule table that has no circuit, which takes one generation in a pass. An invocation walks down
// the table's decision tree for each cell of its strip that is not in empty space.

#include "tiles.glsl"
#include "strip.glsl"
#include "rows.glsl"

#ifndef INPUTS
#define INPUTS LOOK(0, middle, 1) LOOK(1, above, 1) // the cells that the tree asks for, by row and column
#define INPUT_COUNT 2
#define MASKS 1 // whether the entries are masks, and not a tree
#endif

// An automaton.Tree's entries, in rows of 4096.
layout(binding = 3, r32ui) uniform readonly uimage2D entries;
uniform uint root, states, maskWords;
uniform uint fills; // all ones if empty space changes

// Each plane of a word's cells, as withNeighbours gives it.
struct Around {
    uvec3 planes[PLANES];
};

Around aroundWord(States row, int w, inout uint occupied) {
    Around around;
    for (int p = 0; p < PLANES; p++) {
        around.planes[p] = planeAround(row, p, w);
        occupied |= around.planes[p].x | around.planes[p].y | around.planes[p].z;
    }
    return around;
}

uint stateOf(Around row, int side, int cell) {
    uint state = 0u;
    for (int p = 0; p < PLANES; p++) {
        state |= (row.planes[p][side] >> cell & 1u) << p;
    }
    return state;
}

uint entry(uint at) {
    return imageLoad(entries, ivec2(at & 4095u, at >> 12)).r;
}

#define LOOK(i, row, side) values[i] = stateOf(row, side, cell);

// The twin of Tree.Next.
uint resultOf(uint values[INPUT_COUNT]) {
#if MASKS
    uint word = 0u, matches = 0u;
    for (; matches == 0u && word < maskWords; word++) {
        matches = ~0u;
        for (int i = 0; i < INPUT_COUNT; i++) {
            matches &= entry((uint(i) * states + values[i]) * maskWords + word);
        }
    }
    return entry(uint(INPUT_COUNT) * states * maskWords + 32u * (word - 1u) + uint(findLSB(matches)));
#else
    uint at = root;
    for (int i = 0; i < INPUT_COUNT; i++) {
        at = entry(at + values[i]);
    }
    return at;
#endif
}

State nextWord(States rowAbove, States row, States rowBelow, int w) {
    uint cells = fills;
    Around above = aroundWord(rowAbove, w, cells), middle = aroundWord(row, w, cells);
    Around below = aroundWord(rowBelow, w, cells);
    State next;
    for (int p = 0; p < PLANES; p++) {
        next.planes[p] = 0u;
    }
    for (; cells != 0u; cells &= cells - 1u) {
        int cell = findLSB(cells);
        uint values[INPUT_COUNT];
        INPUTS
        uint result = resultOf(values);
        for (int p = 0; p < PLANES; p++) {
            next.planes[p] |= (result >> p & 1u) << cell;
        }
    }
    return next;
}

void main() {
    countDispatch();
    if (!findStrip()) {
        return;
    }
    States above = loadStates(top - 1), middle = loadStates(top);
    startChanges();
    for (int y = top; y < bottom; y++) {
        States below = loadStates(y + 1), next = middle;
        next.words[0] = nextWord(above, middle, below, 0);
        next.words[1] = nextWord(above, middle, below, 1);
        next.words[2] = nextWord(above, middle, below, 2);
        next.words[3] = nextWord(above, middle, below, 3);
        storeStates(y, next);
        above = middle;
        middle = below;
    }
    addChangesToJob();
}

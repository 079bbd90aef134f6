#version 430 core
#extension GL_GOOGLE_include_directive : require
// The kernel for a rule table that has no circuit, which takes one generation in a pass. An invocation walks down
// the table's decision tree for each cell of its strip that is not in empty space.

#include "tiles.glsl"
#include "strip.glsl"

#ifndef INPUTS
#define INPUTS LOOK(0, middle, 0) LOOK(1, above, -1) // the cells that the tree asks for, by row and column
#define INPUT_COUNT 2
#define MASKS 1 // whether the entries are masks, and not a tree
#endif

// An automaton.Tree's entries, in rows of 4096.
layout(binding = 3, r32ui) uniform readonly uimage2D entries;
uniform uint root, states, maskWords;
uniform uint fills; // all ones if empty space changes

// A loop up to a uniform is not unrolled, and so has one plane of one row in registers at a time.
uniform int planeCount = PLANES, rowCount = 3;

// A word of cells, and the states of the two cells beside it.
struct Around {
    uint planes[PLANES];
    uint left, right;
};

Around emptyAround() {
    Around around;
    for (int p = 0; p < PLANES; p++) {
        around.planes[p] = 0u;
    }
    around.left = around.right = 0u;
    return around;
}

// It also marks the cells that are not empty, or are beside one.
Around loadAround(int y, int w, inout uint occupied) {
    Around around = emptyAround();
    for (int p = planeCount - 1; p >= 0; p--) {
        Row row = loadRow(p, y);
        uvec4 words = row.cells[0];
        uint before = uvec4(row.halo, words.xyz)[w] >> 31, after = uvec4(words.yzw, row.halo)[w] & 1u;
        for (int higher = PLANES - 1; higher > 0; higher--) {
            around.planes[higher] = around.planes[higher - 1];
        }
        around.planes[0] = words[w];
        around.left = 2u * around.left + before;
        around.right = 2u * around.right + after;
        occupied |= before | words[w] << 1 | words[w] | words[w] >> 1 | after << 31;
    }
    return around;
}

// The side is -1, 0 or 1.
uint stateAt(Around row, int cell, int side) {
    int x = cell + side;
    uint state = 0u;
    for (int p = 0; p < PLANES; p++) {
        state |= (row.planes[p] >> (x & 31) & 1u) << p;
    }
    return side < 0 && x < 0 ? row.left : side > 0 && x > 31 ? row.right : state;
}

// Has a bit for each word of a row that has a cell in it, or beside it.
uint occupiedWords(int y) {
    uvec4 near = uvec4(fills);
    for (int p = 0; p < planeCount; p++) {
        Row row = loadRow(p, y);
        near |= row.cells[0] | uvec4(row.halo, row.cells[0].xyz) >> 31 | uvec4(row.cells[0].yzw, row.halo) & 1u;
    }
    uvec4 bits = min(near, 1u) << uvec4(0, 1, 2, 3);
    return bits.x | bits.y | bits.z | bits.w;
}

uint entry(uint at) {
    return imageLoad(entries, ivec2(at & 4095u, at >> 12)).r;
}

#define LOOK(i, row, side) values[i] = stateAt(row, cell, side);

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

// The row that is being made. With many planes it does not fit the registers.
#if PLANES > 5
shared uvec4 nextRows[LANES][PLANES];
#define NEXT nextRows[gl_LocalInvocationID.x]
#else
uvec4 nextRow[PLANES];
#define NEXT nextRow
#endif

// Only one word's neighbours are loaded at a time, since a whole row's would not fit the registers.
void stepWord(int y, int w) {
    uint cells = fills;
    Around above = emptyAround(), middle = above, below = above;
    for (int row = 0; row < rowCount; row++) {
        above = middle;
        middle = below;
        below = loadAround(y - 1 + row, w, cells);
    }
    uint planes[PLANES];
    for (int p = 0; p < PLANES; p++) {
        planes[p] = 0u;
    }
    for (; cells != 0u; cells &= cells - 1u) {
        int cell = findLSB(cells);
        uint values[INPUT_COUNT];
        INPUTS
        uint result = resultOf(values);
        for (int p = 0; p < PLANES; p++) {
            planes[p] |= (result >> p & 1u) << cell;
        }
    }
    for (int p = 0; p < PLANES; p++) {
        NEXT[p] |= oneInWord(w) * planes[p];
    }
}

void main() {
    countDispatch();
    if (!findStrip()) {
        return;
    }
    uint above = occupiedWords(top - 1), middle = occupiedWords(top);
    startChanges();
    for (int y = top; y < bottom; y++) {
        uint below = occupiedWords(y + 1);
        for (int p = 0; p < PLANES; p++) {
            NEXT[p] = uvec4(0);
        }
        for (uint words = above | middle | below; words != 0u; words &= words - 1u) {
            stepWord(y, findLSB(words));
        }
        storeCells(y, Cells(NEXT), planeCount);
        above = middle;
        middle = below;
    }
    addChangesToJob();
}

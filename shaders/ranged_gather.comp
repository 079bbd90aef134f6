#version 430 core
#extension GL_GOOGLE_include_directive : require
// Copies the live cells of parts of tiles into sheets, which start empty. An invocation takes some rows of one texel.

#include "tiles.glsl"
#include "ranged.glsl"

#ifndef WHOLE_WORDS
#define WHOLE_WORDS 0
#endif

const int ROWS = 32; // for each invocation

struct Move { // tile.Move, to a sheet
    int from, sheet;
    Box box;
    int dx, dy;
};

layout(std430, binding = 0) readonly buffer Moves {
    Move moves[];
};

// Adds cells from column x of a row on. Parts may share a word, unless all are made of whole words.
void put(int row, int x, uint cells) {
    int at = row + (x >> 5), shift = x & 31;
    if (cells != 0u) {
#if WHOLE_WORDS
        sheets[at].cells = cells;
#else
        atomicOr(sheets[max(at, row)].cells, cells << shift);
        atomicOr(sheets[at + 1].cells, cells >> 1 >> (31 - shift));
#endif
    }
}

void main() {
    countDispatch();
    if (listIndex() >= count) {
        return;
    }
    Move move = moves[listIndex()];
    ivec3 tile = locate(move.from);
    int column = listColumn(), left = column * TEXEL + move.dx;
    uvec4 mask = texelRange(move.box.x0 - left, move.box.x1 - left);
    int top = move.box.y0 + int(gl_GlobalInvocationID.y) * ROWS;
    for (int y = top; y < min(top + ROWS, move.box.y1) && anyCell(mask); y++) {
        uvec4 alive = loadTexel(tile, 0, column, y - move.dy) & mask;
        for (int plane = 1; plane < PLANES; plane++) {
            alive &= ~loadTexel(tile, plane, column, y - move.dy);
        }
        for (int w = 0; w < 4; w++) {
            put(sheetRow(move.sheet, y), left + 32 * w, alive[w]);
        }
    }
}

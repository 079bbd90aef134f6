#version 430 core
#extension GL_GOOGLE_include_directive : require
// One generation with colour inheritance. Life stays bit-packed, and each invocation
// colours the births of its own strip.

#include "tiles.glsl"
#include "strip.glsl"
#include "stage.glsl"
#include "blend.glsl"

// The cells x-1, x and x+1 of a row.
uint threeCells(States row, int x) {
    uvec4 cells = texelOf(row, 0, 0);
    uint halo = row.words[WORDS - 1].planes[0];
    uint before = uvec4(halo, cells.xyz)[x >> 5], after = uvec4(cells.yzw, halo)[x >> 5];
    uint word = cells[x >> 5];
    int bit = x & 31;
    uvec3 three = uvec3(word << 1 | before >> 31, word, word >> 1 | after << 31) >> bit & 1u;
    return three.x | three.y << 1 | three.z << 2;
}

void main() {
    testify();
    if (!findStrip()) {
        return;
    }
    Stage stage = emptyStage();
    States above = loadStates(top - 1), middle = loadStates(top);
    advance(stage, above, 0);
    advance(stage, middle, 0);
    startChanges();

    for (int y = top; y < bottom; y++) {
        States below = loadStates(y + 1);
        uvec4 before = texelOf(middle, 0, 0) & inTile(0), after = texelOf(advance(stage, below, 0), 0, 0) & inTile(0);
        imageStore(back, texelAt(ownTile, 0, column, y), after);
        noteChanges(0, y, before ^ after);
        for (uvec4 births = after & ~before; anyCell(births);) {
            int x = takeFirst(births);
            colorNewborn(column * TEXEL + x, y, (threeCells(above, x) | threeCells(middle, x) << 4 | threeCells(below, x) << 8) & NEIGHBOURS);
        }
        above = middle;
        middle = below;
    }
    reportChanges();
}

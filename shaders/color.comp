#version 430 core
#extension GL_GOOGLE_include_directive : require
// One generation with colour inheritance. Life stays bit-packed, and colours are
// touched only at births. They change in place, which is safe for one generation:
// a birth writes a cell that was dead and reads only cells that were alive.

#include "tiles.glsl"
#include "strip.glsl"
#include "rule.glsl"

// The cells x-1, x and x+1 of a row.
uint threeCells(Row row, int x) {
    uvec4 cells = row.cells[0];
    uint before = uvec4(row.halo, cells.xyz)[x >> 5], after = uvec4(cells.yzw, row.halo)[x >> 5];
    uint word = cells[x >> 5];
    int bit = x & 31;
    uvec3 three = uvec3(word << 1 | before >> 31, word, word >> 1 | after << 31) >> bit & 1u;
    return three.x | three.y << 1 | three.z << 2;
}

uint parentColor(int x, int y) {
    ivec3 slots = slotsOfRow(y);
    int slot = x < 0 ? slots.x : x < width ? slots.y : slots.z;
    return imageLoad(colors, colorAt(locate(slot), x < 0 ? westWidth - 1 : x < width ? x : 0, y)).r;
}

void colorNewborn(int x, int y, uint parents) {
    uint count = uint(bitCount(parents));
    uvec3 sum = uvec3(count / 2u);
    for (; parents != 0u; parents &= parents - 1u) {
        int parent = findLSB(parents);
        sum += channels(parentColor(x - 1 + (parent & 3), y - 1 + (parent >> 2)));
    }
    // Integer division is slow on every device. With the added half, no quotient
    // is within 1/16 of a whole number, so float error cannot change its floor.
    uvec3 mean = uvec3((vec3(sum) + 0.5) / float(count));
    imageStore(colors, colorAt(ownTile, x, y), uvec4(packColor(mean)));
}

void main() {
    if (!findStrip()) {
        return;
    }
    Stage stage = emptyStage();
    Row above = loadRow(0, top - 1), middle = loadRow(0, top);
    advance(stage, above);
    advance(stage, middle);
    startChanges();

    for (int y = top; y < bottom; y++) {
        Row below = loadRow(0, y + 1);
        uvec4 before = middle.cells[0] & inTile(0), after = advance(stage, below).cells[0] & inTile(0);
        imageStore(back, texelAt(ownTile, 0, column, y), after);
        noteChanges(0, y, before ^ after);
        for (uvec4 births = after & ~before; anyCell(births);) {
            int x = takeFirst(births);
            colorNewborn(column * TEXEL + x, y, threeCells(above, x) | threeCells(middle, x) << 4 | threeCells(below, x) << 8);
        }
        above = middle;
        middle = below;
    }
    reportChanges();
}

#version 430 core
#extension GL_GOOGLE_include_directive : require
// Reduces each listed tile to its counts and bounds.

#include "tiles.glsl"
#include "entry.glsl"

const int ROWS = 64; // for each invocation

struct Summary { // tile.Summary
    uint count[2];
    uint colorSum[3];
    Box bounds;
};

layout(std430, binding = 1) buffer Summaries {
    Summary summaries[];
};

uniform bool withColors;

void main() {
    testify();
    int entry = int(gl_GlobalInvocationID.x) / 2, column = int(gl_GlobalInvocationID.x) & 1;
    if (entry >= count) {
        return;
    }
    int id = entries[entry].index;
    ivec3 tile = locate(entries[entry].slot);
    uvec2 live = uvec2(0);
    uvec3 colorSum = uvec3(0);
    uvec4 columns = uvec4(0);
    int first = int(gl_GlobalInvocationID.y) * ROWS, top = SIDE, bottom = 0;

    for (int y = first; y < first + ROWS; y++) {
        uvec4 occupied = uvec4(0);
        for (int plane = 0; plane < PLANES; plane++) {
            uvec4 cells = loadTexel(tile, plane, column, y);
            live[plane] += countCells(cells);
            occupied |= cells;
        }
        columns |= occupied;
        top = anyCell(occupied) ? min(top, y) : top;
        bottom = anyCell(occupied) ? y + 1 : bottom;
#if COLORED
        if (withColors) {
            colorSum += sumColors(tile, column, y, occupied);
        }
#endif
    }
    if (!anyCell(columns)) {
        return;
    }
    ivec2 span = spanOf(columns) + column * TEXEL;
    EXTEND(summaries[id].bounds, span, top, bottom);
    for (int plane = 0; plane < PLANES; plane++) {
        atomicAdd(summaries[id].count[plane], live[plane]);
    }
    for (int channel = 0; withColors && channel < 3; channel++) {
        atomicAdd(summaries[id].colorSum[channel], colorSum[channel]);
    }
}

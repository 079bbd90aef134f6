#version 430 core
#extension GL_GOOGLE_include_directive : require
// Reduces each listed tile to its counts and bounds.

#include "tiles.glsl"
#include "entry.glsl"
#include "groups.glsl"

const int ROWS = 64; // for each invocation

struct Summary { // as readSummary in gpu/reduce.go reads it
    Box bounds;
    uint colorSum[3];
    uint offsets, cells[GROUPS]; // as in automaton.Count
};

layout(std430, binding = 1) buffer Summaries {
    Summary summaries[];
};

uniform bool withColors;

void main() {
    countDispatch();
    int entry = listIndex(), column = listColumn();
    if (entry >= count) {
        return;
    }
    int id = entries[entry].index;
    ivec3 tile = locate(entries[entry].slot);
#if !MANY_GROUPS
    uint counts[GROUPS];
    for (int group = 0; group < GROUPS; group++) {
        counts[group] = 0u;
    }
#endif
    uint lastGroupStates = 0u; // their sum
    uvec3 colorSum = uvec3(0);
    uvec4 columns = uvec4(0);
    int first = int(gl_GlobalInvocationID.y) * ROWS;
    int top = SIDE, bottom = 0; // of the cells so far

    for (int y = first; y < first + ROWS; y++) {
        Cells cells = loadCells(tile, column, y);
#if MANY_GROUPS
        uvec4 occupied = occupiedIn(cells);
        for (uvec4 uncounted = occupied; anyCell(uncounted);) {
            uvec2 group = takeGroup(cells, uncounted);
            atomicAdd(summaries[id].cells[group.x], group.y);
        }
#else
        Members members = membersOf(cells);
        uvec4 occupied = members.occupied;
        for (int group = 0; group < GROUPS; group++) {
            counts[group] += countCells(members.groups[group]);
        }
        for (int plane = 0; plane < PLANES; plane++) {
            lastGroupStates += countCells(cells.planes[plane] & members.groups[GROUPS - 1]) << plane;
        }
#endif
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
#if !MANY_GROUPS
    for (int group = 0; group < GROUPS; group++) {
        atomicAdd(summaries[id].cells[group], counts[group]);
    }
#endif
#if EXTRA_STATES
    atomicAdd(summaries[id].offsets, lastGroupStates - uint(GROUPS) * counts[GROUPS - 1]);
#endif
    for (int channel = 0; withColors && channel < 3; channel++) {
        atomicAdd(summaries[id].colorSum[channel], colorSum[channel]);
    }
}

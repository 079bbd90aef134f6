#version 430 core
#extension GL_GOOGLE_include_directive : require
// Counts the cells in the rows of each job's window, between the passes of a batch.

#include "tiles.glsl"
#include "job.glsl"
#include "totals.glsl"

const int ROWS = 32; // for each invocation

uniform int passes;

void main() {
    testify();
    int index = int(gl_GlobalInvocationID.x);
    if (index >= count) {
        return;
    }
    ivec3 tile = locate(jobs[first + index].slots[4]);
    Box window = jobs[first + index].window;
    int top = window.y0 + int(gl_GlobalInvocationID.y) * ROWS;
    for (int plane = 0; plane < PLANES; plane++) {
        uint live = 0u;
        for (int y = top; y < min(top + ROWS, window.y1); y++) {
            live += countCells(loadTexel(tile, plane, 0, y)) + countCells(loadTexel(tile, plane, 1, y));
        }
        atomicAdd(tallies[(2 * passes + plane) * TALLY_PARTS + (firstInTable + index & TALLY_PARTS - 1)], live);
    }
}

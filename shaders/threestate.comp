#version 430 core
#extension GL_GOOGLE_include_directive : require
// One generation of the random three-state rule. Plane 0 is blue and plane 1 red.
//
// It is made for cards. A work group takes strips of one job, and keeps the thresholds and the keys of
// the tile's columns in shared memory. A cell then costs one hash, and lanes that need different
// thresholds do not wait for each other.

#include "threestate.glsl"

uniform int texelCells = TEXEL; // a loop up to a uniform is not unrolled

shared uvec2 sharedThresholds[ENTRIES];
shared uvec4 columnKeys[SIDE / 4];
#define THRESHOLDS(i) sharedThresholds[i]
#define COLUMN_KEYS(x) columnKeys[(x) / 4]
#include "draw_exact.glsl"

bool begin() {
    bool hasCells = findStripInGroup();
    for (int i = int(gl_LocalInvocationID.x); i < ENTRIES; i += LANES) {
        sharedThresholds[i] = thresholds[i].xy;
    }
    for (int i = int(gl_LocalInvocationID.x); i < SIDE / 4; i += LANES) {
        columnKeys[i] = keysOfFour(axisKeys(columnsKey, tileX()), 4 * i);
    }
    memoryBarrierShared();
    barrier();
    return hasCells;
}

Texel stepRow(inout Rows blue, inout Rows red, uint rowKey) {
    Texel next = Texel(uvec4(0), uvec4(0), uvec4(0));
    // Unrolled, this loop would spill. So the words pass through the first place of their rows.
    for (int x = 0; x < texelCells; x += 32) {
        Word word = firstWordOf(blue, red);
        uint restless = restlessIn(word);
        uvec2 drawn = uvec2(word.blue, word.red);
        if (restless != 0u) {
            drawn = drawWord(word, column * TEXEL + x, rowKey);
        }
        append(next, drawn, restless);
        blue = turned(blue);
        red = turned(red);
    }
    return next;
}

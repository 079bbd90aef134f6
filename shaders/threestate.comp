#version 430 core
#extension GL_GOOGLE_include_directive : require
// One generation of the random three-state rule. Plane 0 is blue and plane 1 red.
//
// On a card, a work group takes strips of one job, and keeps the thresholds and the keys of the
// tile's columns in shared memory. A cell then costs one hash, and lanes that need different
// thresholds do not wait for each other.

#include "tiles.glsl"
#include "strip.glsl"
#include "turning.glsl"
#include "noise.glsl"

#ifndef GROUP
#define GROUP 1
#endif

const int ENTRIES = 192;

// Those of a tile.Chances, in .xy.
layout(std140, binding = 0) uniform Thresholds {
    uvec4 thresholds[ENTRIES];
};

uniform uint columnsKey, rowsKey, causes;
uniform int texelCells = TEXEL; // a loop up to a uniform is not unrolled

uvec2 tileX() {
    return uvec2(jobs[job].xLow, jobs[job].xHigh);
}

#if GROUP
shared uvec2 sharedThresholds[ENTRIES];
shared uvec4 columnKeys[SIDE / 4];
#define THRESHOLDS(i) sharedThresholds[i]
#define COLUMN_KEYS(x) columnKeys[(x) / 4]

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
#else
AxisKeys columns;
#define THRESHOLDS(i) thresholds[i].xy
#define COLUMN_KEYS(x) keysOfFour(columns, x)

bool begin() {
    bool hasCells = findStrip();
    columns = axisKeys(columnsKey, tileX());
    return hasCells;
}
#endif

#define CAUSES causes
#include "draw.glsl"

uvec4 countFirstWord(Rows rows) {
    return countNeighbours(firstWordOf(rows.above), firstWordOf(rows.middle), firstWordOf(rows.below));
}

void stepRow(inout Rows blue, inout Rows red, int y) {
    uint rowKey = absorb(rowsKey, plus(uvec2(jobs[job].yLow, jobs[job].yHigh), y));
    uvec4 nextBlue = uvec4(0), nextRed = uvec4(0), restless = uvec4(0);
    // Unrolled, this loop would spill. So the words pass through the first place of their rows.
    for (int x = 0; x < texelCells; x += 32) {
        Word word = Word(blue.middle.cells[0].x, red.middle.cells[0].x, countFirstWord(blue), countFirstWord(red));
        restless = uvec4(restless.yzw, restlessIn(word));
        uvec2 next = uvec2(word.blue, word.red);
        if (restless.w != 0u) {
            next = drawWord(word, column * TEXEL + x, rowKey);
        }
        nextBlue = uvec4(nextBlue.yzw, next.x);
        nextRed = uvec4(nextRed.yzw, next.y);
        blue = turned(blue);
        red = turned(red);
    }
    blue = turned(blue);
    red = turned(red);
    imageStore(back, texelAt(ownTile, 0, column, y), nextBlue & inTile(0));
    imageStore(back, texelAt(ownTile, 1, column, y), nextRed & inTile(0));
    noteChanges(0, y, restless & inTile(0));
}

void main() {
    testify();
    if (!begin()) {
        return;
    }
    Rows blue, red;
    blue.middle = loadRow(0, top - 1);
    red.middle = loadRow(1, top - 1);
    blue.below = loadRow(0, top);
    red.below = loadRow(1, top);
    startChanges();
    for (int y = top; y < bottom; y++) {
        blue = Rows(blue.middle, blue.below, loadRow(0, y + 1));
        red = Rows(red.middle, red.below, loadRow(1, y + 1));
        stepRow(blue, red, y);
    }
    reportChanges();
}

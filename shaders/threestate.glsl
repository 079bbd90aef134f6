// A strip's way through one generation of the three-state rule. Plane 0 is blue and plane 1 red.

#include "tiles.glsl"
#include "strip.glsl"
#include "turning.glsl"
#include "noise.glsl"

const int ENTRIES = 192;

// Those of a tile.Chances in .xy, and their high halves in .z.
layout(std140, binding = 0) uniform Thresholds {
    uvec4 thresholds[ENTRIES];
};

uniform uint columnsKey, rowsKey, causes;

#define CAUSES causes
#include "draw.glsl"

uvec2 tileX() {
    return uvec2(jobs[job].xLow, jobs[job].xHigh);
}

uvec4 countFirstWord(Rows rows) {
    return countNeighbours(firstWordOf(rows.above), firstWordOf(rows.middle), firstWordOf(rows.below));
}

Word firstWordOf(Rows blue, Rows red) {
    return Word(blue.middle.cells[0].x, red.middle.cells[0].x, countFirstWord(blue), countFirstWord(red));
}

// A row's next cells, and those that had a chance to change.
struct Texel {
    uvec4 blue, red, restless;
};

void append(inout Texel texel, uvec2 cells, uint restless) {
    texel.blue = uvec4(texel.blue.yzw, cells.x);
    texel.red = uvec4(texel.red.yzw, cells.y);
    texel.restless = uvec4(texel.restless.yzw, restless);
}

// Each kernel has its own of these two. The first finds the strip, and returns whether it has any cells.
// The second turns the rows four times, since a copy of them would spill.
bool begin();
Texel stepRow(inout Rows blue, inout Rows red, uint rowKey);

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
        Texel next = stepRow(blue, red, absorb(rowsKey, plus(uvec2(jobs[job].yLow, jobs[job].yHigh), y)));
        blue = turned(blue);
        red = turned(red);
        imageStore(back, texelAt(ownTile, 0, column, y), next.blue & inTile(0));
        imageStore(back, texelAt(ownTile, 1, column, y), next.red & inTile(0));
        noteChanges(0, y, next.restless & inTile(0));
    }
    reportChanges();
}

// What the kernels share. A kernel takes a job (takeJob), loads rows of the tile and its halo from the
// front bank (loadRow), steps them, and stores them in the back bank (storeTexel). In the last pass of
// a batch it also adds the cells that changed to the job's box (addChangesToJob).
//
// An invocation works on a strip: TEXELS texels across from column, and the rows from top to bottom.

#include "job.glsl"

#ifndef TEXELS
#define TEXELS 1
#endif
#ifndef RAGGED
#define RAGGED 1 // whether some tile is narrower than its storage
#endif

const int WIDTH = TEXELS * TEXEL; // of a strip, in cells
// How many cells beyond its tile a kernel may read: tile.Halo. A pass needs RANGE of them for each generation.
const int HALO = 16;
// How far a cell's neighbours lie. Every kernel is written for 1.
const int RANGE = 1;

uniform int stripRows;
uniform bool lastPass; // only the last pass of a batch reports changes

// One plane of a row of a strip. The halo holds the 16 cells to the right in its low half and the 16 to the
// left in its high half. So it both follows the last word and comes before the first: the words form a ring.
struct Row {
    uvec4 cells[TEXELS];
    uint halo;
};

int column;      // the strip's first texel: 0 or 1, since a tile is two texels across
int top, bottom; // its first row, and the one after its last

// What takeJob reads from the job list.
int job;
int width, height, westWidth, northHeight;
ivec3 northSlots, ownSlots, southSlots; // each from west to east
ivec3 ownTile;                          // where the job's tile lies in the texture

void takeJob(int index) {
    job = first + index;
    width = jobs[job].width;
    height = jobs[job].height;
    westWidth = jobs[job].westWidth;
    northHeight = jobs[job].northHeight;
    northSlots = ivec3(jobs[job].slots[0], jobs[job].slots[1], jobs[job].slots[2]);
    ownSlots = ivec3(jobs[job].slots[3], jobs[job].slots[4], jobs[job].slots[5]);
    southSlots = ivec3(jobs[job].slots[6], jobs[job].slots[7], jobs[job].slots[8]);
    ownTile = locate(ownSlots.y);
}

// Takes one of the job's strips, counting down from the top of its window, and returns whether it has any cells.
bool takeStrip(int down) {
    Box window = jobs[job].window;
    top = window.y0 + down * stripRows;
    bottom = min(top + stripRows, window.y1);
    return top < bottom && window.x0 < column * TEXEL + WIDTH && window.x1 > column * TEXEL;
}

// Takes the invocation's job and strip, and returns whether it has work. It is for kernels in which an
// invocation needs no other, so that a work group may span several jobs.
bool findStrip() {
    int texel = int(gl_GlobalInvocationID.x) * TEXELS; // counting across all the jobs
    int index = texel / 2;
    takeJob(index < count ? index : 0); // an invocation beyond the list must not read past its end
    column = texel & 1;
    return takeStrip(int(gl_GlobalInvocationID.y)) && index < count;
}

// The same for kernels in which a work group takes strips of one job, each a texel wide. The count is 0 only
// when the host dispatches a kernel just to have it compiled.
bool findStripInGroup() {
    int lane = int(gl_LocalInvocationID.x);
    takeJob(int(gl_WorkGroupID.x));
    column = lane & 1;
    return takeStrip((int(gl_WorkGroupID.y) * LANES + lane) / 2) && count > 0;
}

// Returns the west, middle and east slots that hold row y, and changes y to count from their top.
ivec3 slotsOfRow(inout int y) {
    ivec3 slots = y < 0 ? northSlots : y < height ? ownSlots : southSlots;
    y += y < 0 ? northHeight : y < height ? 0 : -height;
    return slots;
}

#if RAGGED
uint loadWord(ivec3 tile, int plane, int word, int y) {
    return loadTexel(tile, plane, word >> 2, y)[word & 3];
}

// The 16 cells before x, in the high half of a word. Here and in loadRow, >> 1 >> (31 - n) stands for
// >> (32 - n), which is undefined if n is 0.
uint loadBefore(ivec3 tile, int plane, int x, int y) {
    int word = (x - 1) >> 5;
    int spare = -x & 31; // the word's cells from x on
    uint earlier = loadWord(tile, plane, max(word - 1, 0), y);
    return (loadWord(tile, plane, word, y) << spare | earlier >> 1 >> (31 - spare)) & 0xffff0000u;
}
#endif

// Loads a row of the strip with its halo. It may lie above or below the tile.
Row loadRow(int plane, int y) {
    ivec3 slots = slotsOfRow(y);
    ivec3 tile = locate(slots.y);
    bool leftmost = column == 0, rightmost = column + TEXELS == 2;
    Row row;
    for (int t = 0; t < TEXELS; t++) {
        row.cells[t] = loadTexel(tile, plane, column + t, y);
    }
#if RAGGED
    // The east tile's cells follow the last of this one's, wherever that is.
    // They are rotated to their place within a word, and then masked into the words that they fall in.
    int end = width - column * TEXEL; // of the tile, counting from the strip's first cell
    int shift = end & 31;
    uint east = loadTexel(locate(slots.z), plane, 0, y).x & 0xffffu;
    east = east << shift | east >> 1 >> (31 - shift);
    for (int t = 0; t < TEXELS; t++) {
        row.cells[t] |= east & texelRange(end - t * TEXEL, end + HALO - t * TEXEL);
    }
    uint right = east & bitRange(end - WIDTH, end + HALO - WIDTH);
#if TEXELS == 1
    right |= rightmost ? 0u : loadTexel(tile, plane, 1, y).x;
#endif
    uint left = loadBefore(leftmost ? locate(slots.x) : tile, plane, leftmost ? westWidth : TEXEL, y);
#else
    uint right = loadTexel(rightmost ? locate(slots.z) : tile, plane, rightmost ? 0 : 1, y).x;
    uint left = loadTexel(leftmost ? locate(slots.x) : tile, plane, leftmost ? 1 : 0, y).w;
#endif
    row.halo = right & 0xffffu | left & 0xffff0000u;
    return row;
}

// The cells of a row that lie between a box's sides.
Row columnsOf(Box box) {
    int from = box.x0 - column * TEXEL, to = box.x1 - column * TEXEL;
    Row row;
    for (int t = 0; t < TEXELS; t++) {
        row.cells[t] = texelRange(from - t * TEXEL, to - t * TEXEL);
    }
    row.halo = bitRange(0, min(to - WIDTH, HALO)) | bitRange(max(from + 32, HALO), 32);
    return row;
}

// The cells of one of the strip's texels that lie within the tile.
uvec4 inTile(int t) {
#if RAGGED
    return texelRange(0, width - (column + t) * TEXEL);
#else
    return uvec4(~0u);
#endif
}

// The columns and rows of the strip in which cells have changed.
uvec4 changedColumns[TEXELS];
int changedTop, changedBottom;

void startChanges() {
    for (int t = 0; t < TEXELS; t++) {
        changedColumns[t] = uvec4(0);
    }
    changedTop = SIDE;
    changedBottom = 0;
}

void noteChanges(int t, int y, uvec4 cells) {
    changedColumns[t] |= cells;
    changedTop = anyCell(cells) ? min(changedTop, y) : changedTop;
    changedBottom = anyCell(cells) ? y + 1 : changedBottom;
}

// Writes a texel of the result.
void storeTexel(int plane, int t, int y, uvec4 cells) {
    cells &= inTile(t);
    imageStore(back, texelAt(ownTile, plane, column + t, y), cells);
    if (lastPass) {
        noteChanges(t, y, cells ^ loadTexel(ownTile, plane, column + t, y));
    }
}

// Writes the strip's first texel in each of so many planes. They take turns at being first, so that the loop
// needs no varying index.
void storeCells(int y, Cells cells, int planes) {
    for (int p = 0; p < planes; p++) {
        storeTexel(p, 0, y, cells.planes[0]);
        for (int lower = 0; lower < PLANES - 1; lower++) {
            cells.planes[lower] = cells.planes[lower + 1];
        }
    }
}

// Adds the strip's changes to the job's box, which report.comp passes on to the host.
void addChangesToJob() {
    for (int t = 0; t < TEXELS; t++) {
        if (lastPass && anyCell(changedColumns[t])) {
            ivec2 span = spanOf(changedColumns[t]) + (column + t) * TEXEL;
            EXTEND(jobs[job].changed, span, changedTop, changedBottom);
        }
    }
}

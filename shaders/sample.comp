#version 430 core
#extension GL_GOOGLE_include_directive : require
// Reduces the blocks of a view.Lattice to their inks: the twin of view.Mixture. An
// invocation takes one row of blocks across a page, and writes those that have cells.

#include "tiles.glsl"
#include "groups.glsl"
#include "noise.glsl"

#ifndef DIGITS
#define DIGITS 8 // enough to count the rows of a block in binary
#endif

layout(binding = 3, r32ui) uniform writeonly uimage2D inks;

struct Page { // tile.Page
    int slot, column, top, x, y;
};

layout(std430, binding = 0) readonly buffer Pages {
    Page pages[];
};

layout(std430, binding = 1) readonly buffer Palette {
    uint palette[]; // a view.Palette
};

uniform int level;    // a block has a side of 1 << level cells
uniform int thinning; // one in 1 << thinning of its rows is read
uniform ivec2 size;   // of the lattice, in blocks
uniform float gain; // with least, a view.Tone
uniform uint least;

// Enough to add up the states in a column of a block.
const int STATE_DIGITS = EXTRA_STATES == 1 ? DIGITS + PLANES - 1 : DIGITS;

#if PLANES > 1 && DIGITS > 4
// Blocks are 16 columns wide or more, so this counts each half of each word. It takes few registers.
struct Tally {
    uvec4 low, high;
};

Tally emptyTally() {
    return Tally(uvec4(0), uvec4(0));
}

void add(inout Tally tally, uvec4 cells, int digits) {
    tally.low += uvec4(bitCount(cells & 0xffffu));
    tally.high += uvec4(bitCount(cells >> 16));
}

void twice(inout Tally tally) {
    tally = Tally(2u * tally.low, 2u * tally.high);
}

uint total(Tally tally, uvec4 mask, int digits) {
    uvec4 sums = tally.low * (mask & 1u) + tally.high * (mask >> 31);
    return sums.x + sums.y + sums.z + sums.w;
}
#else
// A count for each of a texel's columns, a vector for each binary digit.
struct Tally {
    uvec4 digits[STATE_DIGITS];
};

Tally emptyTally() {
    Tally tally;
    for (int i = 0; i < STATE_DIGITS; i++) {
        tally.digits[i] = uvec4(0);
    }
    return tally;
}

// Adds cells to a tally that uses so many digits.
void add(inout Tally tally, uvec4 cells, int digits) {
    for (int i = 0; i < digits; i++) {
        tally.digits[i] ^= cells;
        cells &= ~tally.digits[i];
    }
}

void twice(inout Tally tally) {
    for (int i = STATE_DIGITS - 1; i > 0; i--) {
        tally.digits[i] = tally.digits[i - 1];
    }
    tally.digits[0] = uvec4(0);
}

uint total(Tally tally, uvec4 mask, int digits) {
    uint sum = 0u;
    for (int i = 0; i < digits; i++) {
        uvec4 cells = tally.digits[i] & mask;
        // A block of few rows is narrow, and lies within one word.
        sum += (DIGITS <= 6 ? uint(bitCount(cells.x | cells.y | cells.z | cells.w)) : countCells(cells)) << i;
    }
    return sum;
}
#endif

void storeInk(ivec2 block, uint live, uint rgb) {
    uint share = uint(min(float(live << thinning) * gain, 256.0));
    uint opacity = least + ((255u - least) * share * (512u - share) >> 16);
    imageStore(inks, block, uvec4(opacity << 24 | rgb));
}

// Samples a row of blocks under a rule with many groups. It reads the cells again for each block.
void sampleByStates(Page page, int firstRow, int endRow, int row) {
    ivec3 tile = locate(page.slot);
    uvec4 occupied = uvec4(0);
    for (int y = firstRow; y < endRow; y += 1 << thinning) {
        occupied |= occupiedIn(loadCells(tile, page.column, y));
    }
    occupied &= texelRange(-page.x, (size.x << level) - page.x);
    while (anyCell(occupied)) {
        int left = takeFirst(occupied) & -(1 << level);
        uvec4 mask = texelRange(left, left + (1 << level));
        occupied &= ~mask;
        uvec3 sum = uvec3(0);
        uint live = 0u;
        for (int y = firstRow; y < endRow; y += 1 << thinning) {
            Cells cells = loadCells(tile, page.column, y);
            for (uvec4 uncounted = occupiedIn(cells) & mask; anyCell(uncounted);) {
                uvec2 group = takeGroup(cells, uncounted);
                sum += channels(palette[group.x]) * group.y;
                live += group.y;
            }
        }
        storeInk(ivec2((page.x + left) >> level, row), live, packColor(sum / live));
    }
}

void main() {
    countDispatch();
    int id = int(gl_GlobalInvocationID.x);
    int side = 1 << level;
    int index = id >> (7 - level); // of the page, which has a side of 128 cells
    int down = id << level & 127;  // the first row of cells within it
    Page page = pages[min(index, count - 1)];
    int row = (page.y + down) >> level;
    int top = page.top + down;
    if (index >= count || row < 0 || row >= size.y) {
        return;
    }
    ivec3 tile = locate(page.slot);
    // This is the twin of view.Lattice.FirstRow.
    uint rowChoice = scramble(scramble(uint(row)) + uint(page.x - page.column * TEXEL));
    int firstRow = top + (int(rowChoice) & (1 << thinning) - 1);
#if MANY_GROUPS
    sampleByStates(page, firstRow, top + side, row);
#else
    Tally groups[GROUPS]; // the cells in each
    for (int group = 0; group < GROUPS; group++) {
        groups[group] = emptyTally();
    }
#if EXTRA_STATES
    Tally states = emptyTally(); // the sum of all cells' states
    // A plane at a time, the highest first, needs few registers.
    for (int plane = PLANES - 1; plane >= 0; plane--) {
        twice(states);
        for (int y = firstRow; y < top + side; y += 1 << thinning) {
            add(states, loadTexel(tile, plane, page.column, y), STATE_DIGITS);
        }
    }
#endif
    uvec4 occupied = uvec4(0);
    for (int y = firstRow; y < top + side; y += 1 << thinning) {
        Members members = membersOf(loadCells(tile, page.column, y));
        for (int group = 0; group < GROUPS; group++) {
            add(groups[group], members.groups[group], DIGITS);
        }
        occupied |= members.occupied;
    }

    uint lastGroup = palette[GROUPS - 1];
    occupied &= texelRange(-page.x, (size.x << level) - page.x);
    while (anyCell(occupied)) {
        int left = takeFirst(occupied) & -side;
        uvec4 mask = texelRange(left, left + side);
        occupied &= ~mask;
        uint live = total(groups[GROUPS - 1], mask, DIGITS);
        uint rgb = lastGroup;
#if PLANES > 1
        uint inLastGroup = live;
        uint firstStates = uint(GROUPS) * inLastGroup; // the sum, were each cell in its group's first state
        uvec3 sum = uvec3(0);
        for (int group = 0; group < GROUPS - 1; group++) {
            uint cells = total(groups[group], mask, DIGITS);
            sum += channels(palette[group]) * cells;
            firstStates += uint(group + 1) * cells;
            live += cells;
        }
        uvec3 lastColor = channels(lastGroup);
#if EXTRA_STATES
        uint offsets = total(states, mask, STATE_DIGITS) - firstStates;
        uint cells = max(inLastGroup, 1u);
        uint below = uint(GROUPS - 1) + offsets / cells, beyond = offsets % cells;
        uvec3 next = channels(palette[below + min(beyond, 1u)]);
        lastColor = (channels(palette[below]) * (cells - beyond) + next * beyond) / cells;
#endif
        rgb = packColor((sum + lastColor * inLastGroup) / live);
#elif COLORED
        uvec3 sum = uvec3(0);
        for (int y = firstRow; y < top + side; y += 1 << thinning) {
            sum += sumColors(tile, page.column, y, loadTexel(tile, 0, page.column, y) & mask);
        }
        rgb = packColor(sum / live);
#endif
        storeInk(ivec2((page.x + left) >> level, row), live, rgb);
    }
#endif
}

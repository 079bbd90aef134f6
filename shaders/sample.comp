#version 430 core
#extension GL_GOOGLE_include_directive : require
// Reduces the blocks of a view.Lattice to their inks: the twin of view.Mixture. An
// invocation takes one row of blocks across a page, and writes those that have cells.

#include "tiles.glsl"

#ifndef DIGITS
#define DIGITS 8 // enough to count the rows of a block in binary
#endif
#ifndef AGES
#define AGES 1 // whether there are states above 2
#endif

layout(binding = 3, r32ui) uniform writeonly uimage2D inks;

struct Page { // tile.Page
    int slot, column, top, x, y;
};

layout(std430, binding = 0) readonly buffer Pages {
    Page pages[];
};

uniform int level, thinning, columns, rows;
uniform uint firstColor, secondColor, lastColor, rampSteps;
uniform float gain; // with least, a view.Tone
uniform uint least;

// Enough to add up the states in a column of a block.
const int STATE_DIGITS = AGES == 1 ? DIGITS + PLANES - 1 : DIGITS;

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

void main() {
    testify();
    int id = int(gl_GlobalInvocationID.x), side = 1 << level, index = id >> (7 - level), down = id << level & 127;
    Page page = pages[min(index, count - 1)];
    int row = (page.y + down) >> level, top = page.top + down;
    if (index >= count || row < 0 || row >= rows) {
        return;
    }
    ivec3 tile = locate(page.slot);
    // The cells in state 1, those in higher states, and the sum of all states.
    Tally firsts = emptyTally(), rests = emptyTally(), states = emptyTally();
#if AGES
    // A plane at a time, the highest first, needs few registers.
    for (int plane = PLANES - 1; plane >= 0; plane--) {
        twice(states);
        for (int y = top; y < top + side; y += 1 << thinning) {
            add(states, loadTexel(tile, plane, page.column, y), STATE_DIGITS);
        }
    }
#endif
    uvec4 occupied = uvec4(0);
    for (int y = top; y < top + side; y += 1 << thinning) {
        Cells cells = loadCells(tile, page.column, y);
        add(firsts, cells.first, DIGITS);
        add(rests, cells.rest, DIGITS);
        occupied |= cells.first | cells.rest;
    }

    for (occupied &= texelRange(-page.x, (columns << level) - page.x); anyCell(occupied);) {
        int left = takeFirst(occupied) & -side;
        uvec4 mask = texelRange(left, left + side);
        occupied &= ~mask;
        uint live = total(firsts, mask, DIGITS), rgb = firstColor;
#if PLANES > 1
        uint rest = total(rests, mask, DIGITS);
        uvec3 higher = channels(secondColor);
#if AGES
        uint ages = total(states, mask, STATE_DIGITS) - live - 2u * rest, steps = max(rest, 1u) * rampSteps;
        higher = (higher * (steps - ages) + channels(lastColor) * ages) / steps;
#endif
        rgb = packColor((channels(firstColor) * live + higher * rest) / (live + rest));
        live += rest;
#elif COLORED
        uvec3 sum = uvec3(0);
        for (int y = top; y < top + side; y += 1 << thinning) {
            sum += sumColors(tile, page.column, y, loadTexel(tile, 0, page.column, y) & mask);
        }
        rgb = packColor(sum / live);
#endif
        uint share = uint(min(float(live << thinning) * gain, 256.0));
        uint opacity = least + ((255u - least) * share * (512u - share) >> 16);
        imageStore(inks, ivec2((page.x + left) >> level, row), uvec4(opacity << 24 | rgb));
    }
}

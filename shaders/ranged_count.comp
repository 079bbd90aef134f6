#version 430 core
#extension GL_GOOGLE_include_directive : require
// Finds which cells live. An invocation walks down a strip of 32 columns, and keeps their counts. At each step a
// band of the neighbourhood gains a row and loses one, so a square costs the same at any range.

#include "tiles.glsl"
#include "ranged.glsl"

#ifndef LANE_BITS
#define LANE_BITS 8 // of a count, with one to spare
#endif
#ifndef BANDS
#define BANDS 1
#define BIRTHS 1 // spans
#define SURVIVALS 1
#endif

// The automaton.Bands, and then the spans of birth and of survival.
layout(binding = 6, rgba32ui) uniform readonly uimageBuffer terms;

ivec4 term(int i) {
    return ivec4(imageLoad(terms, i));
}

// A single band is the square. As a constant it lets the compiler work out the shifts.
ivec4 bandOf(int i) {
    return BANDS == 1 ? ivec4(-REACH, REACH, REACH, 0) : term(i);
}

#ifndef REGION_TILES
#define REGION_TILES 2 // along a side, at most
#endif

// For each region: where it begins in its first tile, its width and height, and then each tile's job or -1.
layout(binding = 7, r32ui) uniform readonly uimageBuffer regions;
const int LEFT = 0, TOP = 1, WIDTH = 2, HEIGHT = 3, JOBS = 4;

int ofRegion(int region, int field) {
    return int(imageLoad(regions, region * (JOBS + REGION_TILES * REGION_TILES) + field).x);
}

uniform int wordsAcross, stripRows;

// A word holds the counts of cells that lie LANE_BITS apart, and counts[j] begins with cell j.
uint counts[LANE_BITS];
const uint ONES = LANE_BITS == 8 ? 0x01010101u : LANE_BITS == 16 ? 0x00010001u : 1u;
const uint TOPS = ONES << (LANE_BITS - 1);

// These loops are written out, because one that a compiler does not unroll puts the counts in memory.
#define EIGHT(DO, j) DO(j) DO(j + 1) DO(j + 2) DO(j + 3) DO(j + 4) DO(j + 5) DO(j + 6) DO(j + 7)
#if LANE_BITS == 8
#define EACH(DO) EIGHT(DO, 0)
#elif LANE_BITS == 16
#define EACH(DO) EIGHT(DO, 0) EIGHT(DO, 8)
#else
#define EACH(DO) EIGHT(DO, 0) EIGHT(DO, 8) EIGHT(DO, 16) EIGHT(DO, 24)
#endif

// The 32 cells that lie x columns to the right of a word's, and the live cells before them.
Word wordFrom(int at, int x) {
    Word low = sheetWord(at + (x >> 5));
    int shift = x & 31;
    uint cells = low.cells >> shift | sheetWord(at + ((x >> 5) + 1)).cells << 1 << (31 - shift);
    return Word(cells, low.before + uint(bitCount(low.cells & (1u << shift) - 1u)));
}

// For each lane, the live cells before its first.
uint beforeLanes(Word word) {
    uint sums = word.before * ONES;
    for (int bit = LANE_BITS; bit < 32; bit += LANE_BITS) {
        sums += uint(bitCount(word.cells & (1u << bit) - 1u)) << bit;
    }
    return sums;
}

#define CLEAR(j) counts[j] = 0u;
#define SLIDE(j) sum += (gained.cells >> (j) & ONES) - (lost.cells >> (j) & ONES); counts[j] += sum;
#define COMPARE(j) cells |= ((counts[j] + reached ^ counts[j] + passed) & TOPS) >> (LANE_BITS - 1 - (j));

// Adds the cells that a stretch of a row holds as it slides to the right. Swapping its ends takes them away.
void addStretch(int at, int gainsAt, int losesAt) {
    Word gained = wordFrom(at, gainsAt), lost = wordFrom(at, losesAt);
    uint sum = beforeLanes(gained) - beforeLanes(lost);
    EACH(SLIDE)
}

// The first span comes from the caller, which reads it once for all rows. Most rules have no other.
uint within(uvec2 firstSpan, int firstTerm, int spans) {
    uint cells = 0u;
    for (int i = 0; i < spans; i++) {
        uvec2 span = i == 0 ? firstSpan : uvec2(term(firstTerm + i));
        uint reached = TOPS - ONES * span.x, passed = TOPS - ONES * (span.y + 1u);
        EACH(COMPARE)
    }
    return cells;
}

void main() {
    countDispatch();
    int sheet = int(gl_GlobalInvocationID.x) / wordsAcross, word = int(gl_GlobalInvocationID.x) % wordsAcross;
    if (sheet >= count) {
        return;
    }
    int top = int(gl_GlobalInvocationID.y) * stripRows;
    int bottom = min(top + stripRows, ofRegion(sheet, HEIGHT));
    if (top >= bottom || 32 * word >= ofRegion(sheet, WIDTH)) {
        return;
    }
    ivec2 corner = ivec2(ofRegion(sheet, LEFT) + 32 * word, ofRegion(sheet, TOP)); // of the words, in the tiles
    int origin = sheetRow(sheet, REACH) + MARGIN / 32 + word; // the strip's word in the region's first row
    EACH(CLEAR)
    for (int i = 0; i < BANDS; i++) {
        ivec4 band = bandOf(i);
        for (int y = top + band.x; y <= top + band.y; y++) {
            addStretch(origin + y * sheetWords, band.z, -band.z - 1);
        }
    }
    uvec2 firstBirth = uvec2(term(BANDS)), firstSurvival = uvec2(term(BANDS + BIRTHS));
    for (int y = top; y < bottom; y++) {
        uint alive = sheetWord(origin + y * sheetWords).cells;
        uint born = within(firstBirth, BANDS, BIRTHS), survives = within(firstSurvival, BANDS + BIRTHS, SURVIVALS);
        int job = ofRegion(sheet, JOBS + ((corner.y + y) >> 8) * REGION_TILES + (corner.x >> 8));
        uint reversed = bitfieldReverse(alive & survives | ~alive & born);
        if (job >= 0) {
            lives[livesRow(job, corner.y + y & SIDE - 1) + (corner.x >> 5 & 7)] = reversed;
        }
        for (int i = 0; i < BANDS; i++) {
            ivec4 band = bandOf(i);
            addStretch(origin + (y + band.y + 1) * sheetWords, band.z, -band.z - 1);
            addStretch(origin + (y + band.x) * sheetWords, -band.z - 1, band.z);
        }
    }
}

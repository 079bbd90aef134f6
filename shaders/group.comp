#version 430 core
#extension GL_GOOGLE_include_directive : require
// Up to 16 generations of a two-state rule in one pass, for graphics cards. A work group
// takes a job. The tile and its halo, 288 rows of 9 words, stay in registers, and in each
// generation an invocation trades the sums of its first and last rows with those beside it.

#ifndef LANES
#define LANES 96
#define TEXELS 2
#endif

#include "tiles.glsl"
#include "strip.glsl"
#include "fate.glsl"

// The last word holds both halos, which closes a row into a ring.
const int WORDS = 9;
const int ROWS = (SIDE + 2 * HALO) / LANES; // for each invocation
const int FIRST = 0, LAST = ROWS == 1 ? 0 : 1;

uniform int depth;

// Each cell of a row plus its left and right neighbours.
struct Sums {
    uint ones[WORDS], twos[WORDS];
};

shared uvec4 edgeCells[LAST + 1][4][LANES];
shared uvec2 edgeHalos[LAST + 1][LANES];

uint cells[ROWS][WORDS];

uvec4 texelOf(uint words[WORDS], int t) {
    return uvec4(words[4 * t], words[4 * t + 1], words[4 * t + 2], words[4 * t + 3]);
}

uint[WORDS] wordsOf(uvec4 left, uvec4 right, uint halo) {
    return uint[](left.x, left.y, left.z, left.w, right.x, right.y, right.z, right.w, halo);
}

Sums sumRow(uint row[WORDS]) {
    Sums sums;
    for (int w = 0; w < WORDS; w++) {
        uint left = row[w] << 1 | row[(w + WORDS - 1) % WORDS] >> 31;
        uint right = row[w] >> 1 | row[(w + 1) % WORDS] << 31;
        sums.ones[w] = left ^ right ^ row[w];
        sums.twos[w] = MAJORITY(left, right, row[w]);
    }
    return sums;
}

void offer(int edge, int lane, Sums sums) {
    for (int t = 0; t < 2; t++) {
        edgeCells[edge][t][lane] = texelOf(sums.ones, t);
        edgeCells[edge][2 + t][lane] = texelOf(sums.twos, t);
    }
    edgeHalos[edge][lane] = uvec2(sums.ones[WORDS - 1], sums.twos[WORDS - 1]);
}

Sums offered(int edge, int lane) {
    uvec2 halos = edgeHalos[edge][lane];
    return Sums(wordsOf(edgeCells[edge][0][lane], edgeCells[edge][1][lane], halos.x),
                wordsOf(edgeCells[edge][2][lane], edgeCells[edge][3][lane], halos.y));
}

void meet() {
    memoryBarrierShared();
    barrier();
}

// The outermost rows see the wrong neighbours, which spoils one more row of halo each time.
void advance(int lane) {
    Sums middle = sumRow(cells[0]), last = sumRow(cells[ROWS - 1]);
    offer(FIRST, lane, middle);
    offer(LAST, lane, last);
    meet();
    Sums above = offered(LAST, max(lane - 1, 0));
    for (int r = 0; r < ROWS; r++) {
        Sums below = last;
        if (r + 2 < ROWS) {
            below = sumRow(cells[min(r + 1, ROWS - 1)]);
        } else if (r + 1 == ROWS) {
            below = offered(FIRST, min(lane + 1, LANES - 1));
        }
        for (int w = 0; w < WORDS; w++) {
            cells[r][w] = fate(cells[r][w], above.ones[w], middle.ones[w], below.ones[w], above.twos[w], middle.twos[w], below.twos[w]);
        }
        above = middle;
        middle = below;
    }
    meet();
}

// Cells born beyond a wall would breed in the next generation.
void clearOutside(Box inside, int firstRow) {
    Row allowed = columnsOf(inside);
    uint columns[WORDS] = wordsOf(allowed.cells[0], allowed.cells[1], allowed.halo);
    for (int r = 0; r < ROWS; r++) {
        uint rowInside = firstRow + r >= inside.y0 && firstRow + r < inside.y1 ? ~0u : 0u;
        for (int w = 0; w < WORDS; w++) {
            cells[r][w] &= columns[w] & rowInside;
        }
    }
}

void main() {
    testify();
    int lane = int(gl_LocalInvocationID.x), firstRow = lane * ROWS - HALO;
    takeJob(int(gl_WorkGroupID.x));
    column = 0;
    top = jobs[job].window.y0;
    bottom = jobs[job].window.y1;
    for (int r = 0; r < ROWS; r++) {
        // Rows further out cannot reach the window, and may not exist.
        Row row = loadRow(0, clamp(firstRow + r, top - depth, bottom + depth - 1));
        cells[r] = wordsOf(row.cells[0], row.cells[1], row.halo);
    }

    Box inside = jobs[job].inside;
    bool walled = inside.x0 == 0 || inside.y0 == 0 || inside.x1 == width || inside.y1 == height;
    for (int g = 0; g < depth; g++) {
        advance(lane);
        if (walled) {
            clearOutside(jobs[job].inside, firstRow);
        }
    }

    startChanges();
    for (int r = 0; r < ROWS; r++) {
        if (firstRow + r >= top && firstRow + r < bottom) {
            storeTexel(0, firstRow + r, texelOf(cells[r], 0));
            storeTexel(1, firstRow + r, texelOf(cells[r], 1));
        }
    }
    reportChanges();
}

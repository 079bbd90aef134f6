#version 430 core
#extension GL_GOOGLE_include_directive : require
// Up to 16 generations of a rule in one pass, for graphics cards. A work group
// takes a job. The tile and its halo, 288 rows of 9 words, stay in registers, and in each
// generation an invocation trades the lines of its first and last rows with those beside it.

#ifndef LANES
#define LANES 96
#define TEXELS 2
#define WALLS 1 // whether the world is a box
#endif

#include "tiles.glsl"
#include "strip.glsl"
#include "fate.glsl"

const int ROWS = (SIDE + 2 * HALO) / LANES; // for each invocation
const int FIRST = 0, LAST = ROWS == 1 ? 0 : 1;

uniform int depth;

// Invocations trade the two digits of a summed rule's sums. Under another rule, and where many planes
// leave few registers, they trade the live cells, and each makes the lines again.
const int PARTS = SUMMED == 1 && PLANES <= 4 ? 2 : 1;

shared uvec4 edgeCells[LAST + 1][2 * PARTS][LANES];
shared uint edgeHalos[LAST + 1][PARTS][LANES];

States cells[ROWS];

uint partOf(Line line, int part) {
    return PARTS == 1 ? line.cell : part == 0 ? line.a : line.b;
}

void offer(int edge, int lane, Lines lines) {
    for (int part = 0; part < PARTS; part++) {
        for (int t = 0; t < 2; t++) {
            edgeCells[edge][2 * part + t][lane] = uvec4(
                partOf(lines.words[4 * t], part), partOf(lines.words[4 * t + 1], part),
                partOf(lines.words[4 * t + 2], part), partOf(lines.words[4 * t + 3], part));
        }
        edgeHalos[edge][part][lane] = partOf(lines.words[WORDS - 1], part);
    }
}

Row offeredPart(int edge, int lane, int part) {
    uvec4 left = edgeCells[edge][2 * part][lane], right = edgeCells[edge][2 * part + 1][lane];
    return Row(uvec4[](left, right), edgeHalos[edge][part][lane]);
}

Lines offered(int edge, int lane) {
    Row a = offeredPart(edge, lane, 0), b = offeredPart(edge, lane, PARTS - 1);
    Lines lines;
    for (int w = 0; w < WORDS; w++) {
        uint word = wordOf(a, w), before = wordOf(a, (w + WORDS - 1) % WORDS), after = wordOf(a, (w + 1) % WORDS);
        // A summed rule needs no single cell of another row.
        lines.words[w] = PARTS == 2 ? Line(0u, word, wordOf(b, w))
                                    : lineOf(word << 1 | before >> 31, word, word >> 1 | after << 31);
    }
    return lines;
}

void meet() {
    memoryBarrierShared();
    barrier();
}

// The outermost rows see the wrong neighbours, which spoils one more row of halo each time.
void advance(int lane, int g) {
    Lines middle = linesOf(cells[0]), last = linesOf(cells[ROWS - 1]);
    offer(FIRST, lane, middle);
    offer(LAST, lane, last);
    meet();
    Lines above = offered(LAST, max(lane - 1, 0));
    for (int r = 0; r < ROWS; r++) {
        Lines below = last;
        if (r + 2 < ROWS) {
            below = linesOf(cells[min(r + 1, ROWS - 1)]);
        } else if (r + 1 == ROWS) {
            below = offered(FIRST, min(lane + 1, LANES - 1));
        }
        cells[r] = fates(cells[r], above, middle, below, g);
        above = middle;
        middle = below;
    }
    meet();
}

void clearRowsOutside(Box inside, int firstRow) {
    Row allowed = columnsOf(inside);
    for (int r = 0; r < ROWS; r++) {
        clearOutside(cells[r], allowed, firstRow + r >= inside.y0 && firstRow + r < inside.y1);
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
        cells[r] = loadStates(clamp(firstRow + r, top - depth, bottom + depth - 1));
    }

    Box inside = jobs[job].inside;
    bool walled = WALLS == 1 && (inside.x0 == 0 || inside.y0 == 0 || inside.x1 == width || inside.y1 == height);
    for (int g = 0; g < depth; g++) {
        advance(lane, g);
        if (walled) {
            clearRowsOutside(jobs[job].inside, firstRow);
        }
    }

    // Reading the job again keeps it out of the registers meanwhile.
    takeJob(int(gl_WorkGroupID.x));
    top = jobs[job].window.y0;
    bottom = jobs[job].window.y1;
    startChanges();
    for (int r = 0; r < ROWS; r++) {
        if (firstRow + r >= top && firstRow + r < bottom) {
            storeStates(firstRow + r, cells[r]);
        }
    }
    reportChanges();
}

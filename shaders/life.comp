#version 430 core
#extension GL_GOOGLE_include_directive : require
// DEPTH generations of a two-state rule in one pass. Rows stream through a
// pipeline of generations held in registers, so each is loaded and stored once.

#include "tiles.glsl"
#include "strip.glsl"
#include "stage.glsl"

#ifndef DEPTH
#define DEPTH 4
#endif
#ifndef WALLS
#define WALLS 1 // whether the world is a box
#endif

void main() {
    testify();
    if (!findStrip()) {
        return;
    }
#if WALLS
    Box inside = jobs[job].inside;
    Row allowed = columnsOf(inside);
#endif
    Stage stages[DEPTH];
    for (int g = 0; g < DEPTH; g++) {
        stages[g] = emptyStage();
    }
    startChanges();

    for (int y = top - DEPTH; y < bottom + DEPTH; y++) {
        Row row = loadRow(0, y);
        for (int g = 0; g < DEPTH; g++) {
            row = advance(stages[g], row);
#if WALLS
            // Cells born beyond a wall would breed in the next stage.
            uint rowInside = y - g - 1 >= inside.y0 && y - g - 1 < inside.y1 ? ~0u : 0u;
            for (int t = 0; t < TEXELS; t++) {
                row.cells[t] &= allowed.cells[t] & rowInside;
            }
            row.halo &= allowed.halo & rowInside;
#endif
        }
        int done = y - DEPTH;
        if (done >= top) {
            for (int t = 0; t < TEXELS; t++) {
                storeTexel(t, done, row.cells[t]);
            }
        }
    }
    reportChanges();
}

#version 430 core
#extension GL_GOOGLE_include_directive : require
// Reduces each block of a view.Lattice to its ink: the twin of view.Mixture.

#include "tiles.glsl"

layout(binding = 3, r32ui) uniform writeonly uimage2D inks;
layout(binding = 4, r32ui) uniform readonly uimage2D pages;

uniform int level, columns, pageX, pageY;
uniform uint stateColor, redColor;

const uint FLOOR = 80u;

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (block.x >= columns) {
        return;
    }
    ivec2 cell = (block << level) + ivec2(pageX, pageY);
    int page = int(imageLoad(pages, cell >> 7).r);
    ivec3 tile = locate(page >> 2);
    int column = page & 1, left = cell.x & 127, top = (page & 2) * 64 + (cell.y & 127);
    uvec4 mask = texelRange(left, left + (1 << level));

    uvec2 count = uvec2(0);
    uvec3 sum = uvec3(0);
    for (int y = top; page >= 4 && y < top + (1 << level); y++) {
        for (int plane = 0; plane < PLANES; plane++) {
            uvec4 cells = loadTexel(tile, plane, column, y) & mask;
            count[plane] += countCells(cells);
#if COLORED
            sum += sumColors(tile, column, y, cells);
#endif
        }
    }
    uint live = count.x + count.y;
#if PLANES == 2
    sum = channels(stateColor) * count.x + channels(redColor) * count.y;
#endif
#if PLANES == 2 || COLORED
    uint rgb = packColor(sum / max(live, 1u));
#else
    uint rgb = stateColor;
#endif
    uint density = live << 8 >> 2 * level;
    uint opacity = FLOOR + ((255u - FLOOR) * density * (512u - density) >> 16);
    imageStore(inks, block, uvec4(live == 0u ? 0u : opacity << 24 | rgb));
}

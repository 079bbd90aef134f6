#version 430 core
#extension GL_GOOGLE_include_directive : require
// Replaces parts of tiles with a soup: the twin of noise.Soup. A share of 0 erases.

#include "tiles.glsl"
#include "place.glsl"
#include "noise.glsl"

const int ROWS = 16; // for each invocation

uniform uvec4 alive, red; // each is a Layer
uniform uint states, stateKey;
uniform uint colorKey;
uniform int patchShift; // patches of one colour have a side of 1 << patchShift

// The cells from (x, y) on whose random number is below the share. They lie across five of the world's groups.
uvec4 randomTexel(uint key, uint share, uvec2 x, uvec2 y) {
    if (share == 0u) {
        return uvec4(0);
    }
    uint rowKey = absorb(key, y);
    uint shift = x.x & 31u;
    uvec2 group = shiftDown(x, 5);
    uvec4 low = uvec4(0), high = uvec4(0);
    for (int i = 0; i < 5; i++) {
        low = high;
        high = uvec4(high.yzw, randomGroup(rowKey, share, plus(group, i)));
    }
    return low >> shift | high << 1 << (31u - shift);
}

// The cells whose number equals the share, and whose own hash is below the fine share.
uvec4 fineCells(Layer layer, uvec4 below, uvec2 x, uvec2 y) {
    uvec4 cells = uvec4(0);
    uvec4 ties = randomTexel(layer.key, layer.fineShare == 0u ? 0u : layer.share + 1u, x, y) & ~below;
    while (anyCell(ties)) {
        int i = takeFirst(ties);
        cells |= absorb(absorb(layer.fineKey, y), plus(x, i)) < layer.fineShare ? texelRange(i, i + 1) : uvec4(0);
    }
    return cells;
}

uint patchColor(uvec2 x, uvec2 y) {
    uint hue = absorb(absorb(colorKey, shiftDown(y, patchShift)), shiftDown(x, patchShift)) % 1536u;
    uvec3 away = (hue + 1536u - uvec3(0, 512, 1024)) % 1536u;
    return packColor(48u + (512u - clamp(min(away, 1536u - away), 256u, 512u)) * 207u / 256u);
}

#if COLORED
uniform uint paletteSize; // 0 for square patches of any hue

layout(std430, binding = 1) readonly buffer Palette {
    uint palette[];
};

// From here to softColor, these are the twins of noise/soft.go.
uvec4 corners(uint key, uvec2 at) {
    uint left = key + scramble(at.x >> 8), right = key + scramble(at.x + 256u >> 8);
    uint top = at.y >> 8, bottom = at.y + 256u >> 8;
    return uvec4(scramble(left + top), scramble(right + top), scramble(left + bottom), scramble(right + bottom));
}

uvec2 ease(uvec2 share) {
    return share * share * (768u - 2u * share) >> 16;
}

uvec3 between(uvec3 a, uvec3 b, uint share) {
    return a * (256u - share) + b * share >> 8;
}

uvec3 blend(uvec4 corners, uvec2 share) {
    return between(between(channels(corners.x), channels(corners.y), share.x),
                   between(channels(corners.z), channels(corners.w), share.x), share.y);
}

uint softColor(uvec2 at) {
    at = uvec2(2u * at.x + at.y, 2u * at.y - at.x) << max(7 - patchShift, 0);
    at += blend(corners(~colorKey, 2u * at), ease(2u * at & 0xffu)).bg * 5u / 8u;
    uvec4 chosen = corners(colorKey, at) % paletteSize;
    uvec4 colors = uvec4(palette[chosen.x], palette[chosen.y], palette[chosen.z], palette[chosen.w]);
    return packColor(blend(colors, ease(ease(at & 0xffu))));
}
#endif

void replace(ivec3 at, uvec4 mask, uvec4 cells) {
    imageStore(front, at, imageLoad(front, at) & ~mask | cells);
}

// Gives each cell one of several states.
void replaceWithStates(ivec3 tile, int column, int y, uvec4 mask, uvec4 cells, uvec2 x, uint rowKey) {
    uvec4 planes[PLANES];
    for (int plane = 0; plane < PLANES; plane++) {
        planes[plane] = uvec4(0);
    }
    while (anyCell(cells)) {
        int i = takeFirst(cells);
        uint state, fraction;
        umulExtended(absorb(rowKey, plus(x, i)), states, state, fraction);
        for (int plane = 0; plane < PLANES; plane++) {
            planes[plane] |= oneInWord(i >> 5) * ((state + 1u >> plane & 1u) << (i & 31));
        }
    }
    for (int plane = 0; plane < PLANES; plane++) {
        replace(texelAt(tile, plane, column, y), mask, planes[plane]);
    }
}

void main() {
    countDispatch();
    int index = listIndex(), column = listColumn();
    if (index >= count) {
        return;
    }
    Place place = places[index];
    ivec3 tile = locate(place.slot);
    uvec4 mask = texelRange(place.box.x0 - column * TEXEL, place.box.x1 - column * TEXEL);
    uvec2 worldX = plus(uvec2(place.xLow, place.xHigh), column * TEXEL);
    int top = place.box.y0 + int(gl_GlobalInvocationID.y) * ROWS;
    Layer aliveLayer = layerOf(alive), redLayer = layerOf(red);

    for (int y = top; y < min(top + ROWS, place.box.y1); y++) {
        uvec2 worldY = plus(uvec2(place.yLow, place.yHigh), y);
        uvec4 cells = randomTexel(aliveLayer.key, aliveLayer.share, worldX, worldY);
        cells = (cells | fineCells(aliveLayer, cells, worldX, worldY)) & mask;
#if PLANES > 1
        if (states > 1u) {
            replaceWithStates(tile, column, y, mask, cells, worldX, absorb(stateKey, worldY));
            continue;
        }
        uvec4 reds = cells & randomTexel(redLayer.key, redLayer.share, worldX, worldY);
        replace(texelAt(tile, 1, column, y), mask, reds);
        cells ^= reds;
        for (int plane = 2; plane < PLANES; plane++) {
            replace(texelAt(tile, plane, column, y), mask, uvec4(0));
        }
#endif
        replace(texelAt(tile, 0, column, y), mask, cells);
#if COLORED
        while (anyCell(cells)) {
            int x = takeFirst(cells);
            uvec2 cellX = plus(worldX, x);
            uint color = paletteSize > 0u ? softColor(uvec2(cellX.x, worldY.x)) : patchColor(cellX, worldY);
            imageStore(colors, colorAt(tile, column * TEXEL + x, y), uvec4(color));
        }
#endif
    }
}

#version 430 core
#extension GL_GOOGLE_include_directive : require
// The kernel of Larger than Life, which follows ranged_count.comp. A cell that is born or dies or is dying goes on to
// the next state, and from the last to 0.

#include "tiles.glsl"
#include "strip.glsl"
#include "ranged.glsl"

uniform uint lastState;

void main() {
    countDispatch();
    if (!findStrip()) {
        return;
    }
    startChanges();
    for (int y = top; y < bottom; y++) {
        Cells cells = loadCells(ownTile, column, y);
        uvec4 reversed = imageLoad(livesImage, livesRow(job - first, y) / 4 + column);
        uvec4 changes = cells.planes[0] ^ bitfieldReverse(reversed);
        uvec4 isLast = uvec4(~0u);
        for (int p = 0; p < PLANES; p++) {
            changes |= p > 0 ? cells.planes[p] : uvec4(0);
            isLast &= cells.planes[p] | (lastState >> p & 1u) - 1u;
        }
        uvec4 carry = changes;
        for (int p = 0; p < PLANES; p++) {
            storeTexel(p, 0, y, (cells.planes[p] ^ carry) & ~(isLast & changes));
            carry &= cells.planes[p];
        }
    }
    addChangesToJob();
}

#version 430 core
#extension GL_GOOGLE_include_directive : require
// Adds up the live cells along each row of the sheets. An invocation takes one row.

#include "tiles.glsl"
#include "ranged.glsl"

void main() {
    countDispatch();
    int sheet = int(gl_GlobalInvocationID.y), y = int(gl_GlobalInvocationID.x);
    if (y >= sheetRows) {
        return;
    }
    uint sum = 0u;
    for (int at = sheetRow(sheet, y); at < sheetRow(sheet, y + 1); at++) {
        sheets[at].before = sum;
        sum += uint(bitCount(sheetWord(at).cells));
    }
}

#version 430 core
#extension GL_GOOGLE_include_directive : require
// One generation of the random three-state rule. Plane 0 is blue and plane 1 red.

#include "tiles.glsl"
#include "strip.glsl"
#include "noise.glsl"

// tile.Thresholds, each entry padded to four numbers.
layout(std140, binding = 0) uniform Thresholds {
    uvec4 thresholds[256];
};

uniform uint columnsKey, rowsKey;

// Counts up to 8 for 128 cells, a vector for each bit.
struct Counts {
    uvec4 bits[4];
};

uvec4 majority(uvec4 a, uvec4 b, uvec4 c) {
    return a & b | (a ^ b) & c;
}

Counts countNeighbours(Row above, Row middle, Row below) {
    Row left, right;
    neighbours(above, left, right);
    uvec4 a0 = left.cells[0] ^ right.cells[0] ^ above.cells[0], a1 = majority(left.cells[0], right.cells[0], above.cells[0]);
    neighbours(below, left, right);
    uvec4 b0 = left.cells[0] ^ right.cells[0] ^ below.cells[0], b1 = majority(left.cells[0], right.cells[0], below.cells[0]);
    neighbours(middle, left, right);
    uvec4 m0 = left.cells[0] ^ right.cells[0], m1 = left.cells[0] & right.cells[0];
    uvec4 carry = majority(a0, b0, m0), two = a1 ^ b1 ^ m1, four = majority(a1, b1, m1);
    return Counts(uvec4[](a0 ^ b0 ^ m0, carry ^ two, four ^ carry & two, four & carry & two));
}

// A byte for each of the cells phase, phase+8, phase+16 and phase+24 of a word.
uint bytesOf(uint word, int phase) {
    return word >> phase & 0x01010101u;
}

uint countBytes(uvec4 bits, int phase) {
    return bytesOf(bits.x, phase) + 2u * bytesOf(bits.y, phase) + 4u * bytesOf(bits.z, phase) + 8u * bytesOf(bits.w, phase);
}

uvec4 wordOf(Counts counts, int word) {
    return uvec4(counts.bits[0][word], counts.bits[1][word], counts.bits[2][word], counts.bits[3][word]);
}

void main() {
    if (!findStrip()) {
        return;
    }
    // The high half of x takes at most two values in a strip.
    uvec2 firstX = plus(uvec2(jobs[job].xLow, jobs[job].xHigh), column * TEXEL);
    uint highKey = scramble(columnsKey + firstX.y), carriedKey = scramble(columnsKey + firstX.y + 1u);
    uvec2 firstY = uvec2(jobs[job].yLow, jobs[job].yHigh);

    Row blueAbove = loadRow(0, top - 1), blue = loadRow(0, top);
    Row redAbove = loadRow(1, top - 1), red = loadRow(1, top);
    startChanges();

    for (int y = top; y < bottom; y++) {
        Row blueBelow = loadRow(0, y + 1), redBelow = loadRow(1, y + 1);
        Counts blueCounts = countNeighbours(blueAbove, blue, blueBelow), redCounts = countNeighbours(redAbove, red, redBelow);
        uint rowKey = absorb(rowsKey, plus(firstY, y));

        uvec4 occupied = uvec4(0), reds = uvec4(0);
        for (int word = 0; word < 4; word++) {
            uvec4 blueBits = wordOf(blueCounts, word), redBits = wordOf(redCounts, word);
            uint blueWord = blue.cells[0][word], redWord = red.cells[0][word];
            uint occupiedWord = 0u, redsWord = 0u;
            for (int phase = 0; phase < 8; phase++) {
                uint indices = 81u * (bytesOf(blueWord, phase) + 2u * bytesOf(redWord, phase)) +
                               9u * countBytes(blueBits, phase) + countBytes(redBits, phase);
                for (int i = 0; i < 4; i++) {
                    int bit = phase + 8 * i;
                    uint x = firstX.x + uint(word * 32 + bit);
                    uint draw = scramble(scramble((x < firstX.x ? carriedKey : highKey) + x) + rowKey) >> 1;
                    uvec2 entry = thresholds[indices >> 8 * i & 0xffu].xy;
                    occupiedWord |= draw >= entry.x ? 1u << bit : 0u;
                    redsWord |= draw >= entry.y ? 1u << bit : 0u;
                }
            }
            occupied = uvec4(occupied.yzw, occupiedWord);
            reds = uvec4(reds.yzw, redsWord);
        }
        imageStore(back, texelAt(ownTile, 0, column, y), occupied & ~reds & inTile(0));
        imageStore(back, texelAt(ownTile, 1, column, y), reds & inTile(0));
        noteChanges(0, y, (occupied | blue.cells[0] | red.cells[0]) & inTile(0));

        blueAbove = blue;
        blue = blueBelow;
        redAbove = red;
        red = redBelow;
    }
    reportChanges();
}

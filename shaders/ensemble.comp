#version 430 core
#extension GL_GOOGLE_include_directive : require
// A turn for each of many small worlds. A work group sows one world, steps it until its turn
// ends, and counts it, so that only the counts go back to the host.

#include "small.glsl"
#include "small_walk.glsl"
#include "noise.glsl"
#include "weights.glsl"

struct Layer {
    uint key, share, fineKey, fineShare;
};

// A small.Work, and its flags.
struct Turn {
    uint generationLow, generationHigh;
    int slot, steps;
    uint flags, columnsKey, rowsKey;
    Layer alive, red;
    Box area;
    int table;
};

const uint CLEAR = 1u, SOW = 2u, STOP_IF_EMPTY = 4u, SUM = 8u;

// A small.Outcome.
struct Outcome {
    uint sumLow, sumHigh, steps, first, rest, spare;
};

layout(std430, binding = 0) readonly buffer Turns {
    Turn turns[];
};
layout(std430, binding = 2) writeonly buffer Outcomes {
    Outcome outcomes[];
};

uniform int first; // of the turns

uvec2 widened(int n) {
    return uvec2(n, n >> 31);
}

uvec2 worldX(int x) {
    return widened(x - WIDTH / 2);
}

uvec2 worldY(int y) {
    return widened(y - HEIGHT / 2);
}

#ifdef RANDOM
#include "small_random.glsl"
#else
#include "small_logic.glsl"
#endif

// Where the first column lies in its group of 32.
const int SHIFT = -(WIDTH / 2) & 31;

uint below(uint key, uint share, int word, int y) {
    uint rowKey = absorb(key, worldY(y));
    uvec2 group = shiftDown(worldX(32 * word), 5);
    uint cells = randomGroup(rowKey, share, group) >> SHIFT;
    return SHIFT == 0 ? cells : cells | randomGroup(rowKey, share, plus(group, 1)) << (32 - SHIFT & 31);
}

// The twin of noise.Layer.Word.
uint soupWord(Layer layer, int word, int y) {
    uint cells = layer.share == 0u ? 0u : below(layer.key, layer.share, word, y);
    if (layer.fineShare != 0u) {
        for (uint ties = below(layer.key, layer.share + 1u, word, y) & ~cells; ties != 0u; ties &= ties - 1u) {
            int bit = findLSB(ties);
            cells |= uint(absorb(absorb(layer.fineKey, worldY(y)), worldX(32 * word + bit)) < layer.fineShare) << bit;
        }
    }
    return cells;
}

// Brings the strip into the first bank.
void begin(Turn turn) {
    for (int i = 0; i < (bottom - top) * ACROSS; i++) {
        int word = firstWord + i % ACROSS, y = top + i / ACROSS;
        uint sown = 0u, alive = 0u, red = 0u;
        if ((turn.flags & SOW) != 0u && y >= turn.area.y0 && y < turn.area.y1) {
            sown = bitRange(turn.area.x0 - 32 * word, turn.area.x1 - 32 * word);
            alive = sown & soupWord(turn.alive, word, y);
#ifdef RANDOM
            red = alive & soupWord(turn.red, word, y);
#endif
        }
        for (int p = 0; p < PLANES; p++) {
            int at = wordAt(p, word, y);
            uint cells = (turn.flags & CLEAR) != 0u ? 0u : slots[home + at];
            cells = cells & ~sown | (p == 0 ? alive ^ red : p == 1 ? red : 0u);
            BANKS(at) = cells;
        }
    }
}

// Puts the strip back in its slot, and returns its cells in state 1 and in higher states.
uvec2 end(int bank) {
    uvec2 counts = uvec2(0);
    for (int i = 0; i < (bottom - top) * ACROSS; i++) {
        uvec2 cells = uvec2(0);
        for (int p = 0; p < PLANES; p++) {
            int at = wordAt(p, firstWord + i % ACROSS, top + i / ACROSS);
            uint word = BANKS(bank + at);
            slots[home + at] = word;
            cells |= p == 0 ? uvec2(word, 0u) : uvec2(0u, word);
        }
        counts += uvec2(bitCount(uvec2(cells.x & ~cells.y, cells.y)));
    }
    return counts;
}

// The strip's share of the checksum. A word lies across two of the world's groups of 32 cells.
uvec2 checksum(int bank) {
    uvec2 sum = uvec2(0);
    for (int i = 0; i < (bottom - top) * PLANES; i++) {
        int y = top + i / PLANES, p = i % PLANES;
        uvec2 key = planeKey(worldY(y), p), group = shiftDown(worldX(32 * firstWord), 5);
        for (int w = 0; w < ACROSS; w++) {
            uint cells = BANKS(bank + wordAt(p, firstWord + w, y));
            sum = add(sum, weighed(cells << SHIFT, plus(group, w), key));
            if (SHIFT != 0) {
                sum = add(sum, weighed(cells >> (32 - SHIFT & 31), plus(group, w + 1), key));
            }
        }
    }
    return sum;
}

// Whether any strip has a cell. One generation's answer is gathered while the last one's may
// still be read, and the next one's is cleared.
shared uint anyOccupied[3];
shared uint firstCount, restCount, sumLow, sumHigh;

void main() {
    testify();
    int index = first + int(gl_WorkGroupID.x);
    Turn turn = turns[index];
    findStrip(turn.slot);
    if (lane == 0) {
        anyOccupied[0] = firstCount = restCount = sumLow = sumHigh = 0u;
    }
    prepareRule(turn);
    begin(turn);
    pickUpStrip(0);
    meet();

    // Every invocation reads the same answer, so all leave the loop together.
    bool watching = (turn.flags & STOP_IF_EMPTY) != 0u, empty = false;
    int steps = 0, bank = 0;
    for (; steps < turn.steps && !empty; steps++) {
#if EDGES == TWISTED
        fillRim(bank);
#endif
        prepareStep(turn, steps);
        occupied = 0u;
        if (top < bottom) {
            startWalk(bank);
            stepStrip(bank, IMAGE - bank, turn, steps);
            endWalk(IMAGE - bank);
        }
        bank = IMAGE - bank;
        if (watching) {
            atomicOr(anyOccupied[steps % 3], occupied);
            if (lane == 0) {
                anyOccupied[(steps + 1) % 3] = 0u;
            }
        }
        meet();
        if (watching) {
            empty = anyOccupied[steps % 3] == 0u;
        }
    }

    putDownStrip(bank);
    uvec2 counts = end(bank);
    atomicAdd(firstCount, counts.x);
    atomicAdd(restCount, counts.y);
    if ((turn.flags & SUM) != 0u) {
        uvec2 sum = checksum(bank);
        uint before = atomicAdd(sumLow, sum.x);
        atomicAdd(sumHigh, sum.y + uint(before + sum.x < before));
    }
    meet();
    if (lane == 0) {
        outcomes[index] = Outcome(sumLow, sumHigh, uint(steps), firstCount, restCount, 0u);
    }
}

// What the shaders of Larger than Life share (gpu/ranged.go). Each region of a dispatch has a sheet: its live cells
// with all that lie in range, and for each word of those the live cells before it in its row.

#ifndef REACH
#define REACH 5 // the rule's range
#endif

const int MARGIN = (REACH + 32) / 32 * 32; // columns on each side of the region
uniform int sheetWords, sheetRows;

struct Word {
    uint cells, before;
};

layout(std430, binding = 4) buffer Sheets {
    Word sheets[];
};

// For each job, a bit for each cell of its tile: whether it is born or survives, if it is not dying.
// The bits of each word are reversed. llvmpipe would otherwise do all the logic that leads up to the store one lane
// at a time, which makes a generation a quarter slower.
layout(std430, binding = 5) buffer Lives {
    uint lives[];
};

// Both are read through these.
layout(binding = 4, rg32ui) uniform readonly uimageBuffer sheetImage;
layout(binding = 5, rgba32ui) uniform readonly uimageBuffer livesImage;

Word sheetWord(int at) {
    uvec2 word = imageLoad(sheetImage, at).xy;
    return Word(word.x, word.y);
}

// Row 0 of a sheet is REACH rows above the region.
int sheetRow(int sheet, int y) {
    return (sheet * sheetRows + y) * sheetWords;
}

int livesRow(int jobInSection, int y) {
    return (jobInSection * SIDE + y) * (SIDE / 32);
}

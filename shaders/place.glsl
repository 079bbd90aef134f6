// A list of parts of tiles, with their positions in the world.

struct Place { // tile.Place
    uint xLow, xHigh, yLow, yHigh;
    Box box;
    int slot, padding;
};

layout(std430, binding = 0) readonly buffer Places {
    Place places[];
};

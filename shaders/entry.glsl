// A list of tiles, each with its place in a list of the host's.

struct Entry { // gpu.entry
    int slot, index;
};

layout(std430, binding = 0) readonly buffer Entries {
    Entry entries[];
};

// The table of jobs. A dispatch takes count of them, from first on.

struct Job { // gpu.job
    uint xLow, xHigh, yLow, yHigh;
    int slots[9];
    int padding;
    int width, height, westWidth, northHeight;
    Box inside, window, changed;
    uint reportedFrom, reportedTo; // the box that the host has, with x and y in halves
};

layout(std430, binding = 0) buffer Jobs {
    Job jobs[];
};

uniform int first;

// The groups of states that cells are counted in, as in automaton.Groups. Group i holds state i + 1,
// and the last also holds any above that.

#ifndef GROUPS
#define GROUPS 1
#endif
#ifndef EXTRA_STATES
#define EXTRA_STATES 1 // whether the last group has more than one state
#endif

#ifndef MANY_GROUPS
#define MANY_GROUPS 0 // whether it is quicker to go by the states that occur
#endif

uvec4 occupiedIn(Cells cells) {
    uvec4 occupied = uvec4(0);
    for (int plane = 0; plane < PLANES; plane++) {
        occupied |= cells.planes[plane];
    }
    return occupied;
}

// Takes the first of some occupied cells, and all the others in its state. Returns its group, and their number.
uvec2 takeGroup(Cells cells, inout uvec4 some) {
    uvec4 rest = some;
    takeFirst(rest);
    uvec4 firstCell = some ^ rest, alike = some;
    uint state = 0u;
    for (int plane = 0; plane < PLANES; plane++) {
        uint bit = uint(anyCell(cells.planes[plane] & firstCell));
        state |= bit << plane;
        alike &= cells.planes[plane] ^ bit - 1u;
    }
    some ^= alike;
    return uvec2(state - 1u, countCells(alike));
}

// The cells of a texel that are in each group, and in any.
struct Members {
    uvec4 groups[GROUPS], occupied;
};

// The states that have a group to themselves have no bit in the planes from this one up.
const int LOW_PLANES = GROUPS <= 2 ? 1 : PLANES;

Members membersOf(Cells cells) {
    uvec4 inHighPlanes = uvec4(0);
    for (int plane = LOW_PLANES; plane < PLANES; plane++) {
        inHighPlanes |= cells.planes[plane];
    }
    Members members;
    members.occupied = inHighPlanes;
    for (int plane = 0; plane < LOW_PLANES; plane++) {
        members.occupied |= cells.planes[plane];
    }
    uvec4 remaining = members.occupied;
    for (int group = 0; group < GROUPS - 1; group++) {
        uvec4 inState = ~inHighPlanes;
        for (int plane = 0; plane < LOW_PLANES; plane++) {
            inState &= ((group + 1) >> plane & 1) != 0 ? cells.planes[plane] : ~cells.planes[plane];
        }
        members.groups[group] = inState;
        remaining &= ~inState;
    }
    members.groups[GROUPS - 1] = remaining;
    return members;
}

// A B/S rule, bit-sliced: each operation handles 32 cells.

#ifndef BIRTH
#define BIRTH 8     // bit n: born with n neighbours
#define SURVIVAL 12 // bit n: survives with n
#endif

// The rule is constant, so the compiler folds most of these choices away.
#define FATE(total) (alive & (uint(SURVIVAL << 1 >> total & 1) * ~0u) | ~alive & (uint(BIRTH >> total & 1) * ~0u))
#define PICK(bit, clear, set) ((bit) & (set) | ~(bit) & (clear))
#define PAIR(total) PICK(one, FATE(total), FATE((total + 1)))

// The next state of cells, from the ones and the twos of the sums of their three rows.
uint fate(uint alive, uint onesAbove, uint ones, uint onesBelow, uint twosAbove, uint twos, uint twosBelow) {
    // The 3x3 total, the cell included, is one + 2 * (carry + two) + 4 * four.
    uint one = onesAbove ^ ones ^ onesBelow, carry = MAJORITY(onesAbove, ones, onesBelow);
    uint two = twosAbove ^ twos ^ twosBelow, four = MAJORITY(twosAbove, twos, twosBelow);
#if BIRTH == 8 && SURVIVAL == 12 && TERNARY
    // The same as below in three steps of three inputs, which a search of all such circuits found.
    uint middling = two & four | (carry ^ two);
    return (alive | one) & ~(four & middling | (one ^ middling));
#elif BIRTH == 8 && SURVIVAL == 12
    // A total of 3, or of 4 with the cell alive.
    return (one | alive) & (four ^ (one | carry)) & ~(one ^ carry ^ two);
#else
    uint bit1 = carry ^ two, bit2 = four ^ carry & two, bit3 = four & carry & two;
    return PICK(bit3, PICK(bit2, PICK(bit1, PAIR(0), PAIR(2)), PICK(bit1, PAIR(4), PAIR(6))), PAIR(8));
#endif
}

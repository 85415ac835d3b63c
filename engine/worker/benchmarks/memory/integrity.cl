// Defined by the host: TILE and RUN for FIRST(), and MOST_LISTED.

// With all of `keep`, no two words of a buffer are alike, and `key` sets one buffer apart from the others. So
// a write that lands on another address shows there.
uint4 pattern_at(uint at, uint key, uint keep, uint flip) {
    uint4 word = ((uint4)(4 * at) + (uint4)(0, 1, 2, 3)) * 0x9e3779b1u + key;
    word = (word ^ (word >> 15)) * 0x2c1b3c6du;
    return ((word ^ (word >> 13)) & keep) ^ flip;
}

kernel void write_pattern(global uint4* memory, uint items, uint key, uint keep, uint flip) {
    const uint item = get_global_id(0);
    if (item >= items)
        return;
    for (uint step = 0, at = FIRST(item); step < RUN; ++step, at += TILE)
        memory[at] = pattern_at(at, key, keep, flip);
}

// The report holds the number of bad words, the places taken, and in each place an index, what was written and
// what was read.
uint list_if_bad(volatile global uint* report, uint index, uint written, uint found) {
    if (written == found)
        return 0;
    const uint place = report[1] < MOST_LISTED ? atomic_inc(report + 1) : MOST_LISTED;
    if (place < MOST_LISTED) {
        report[2 + 3 * place] = index;
        report[3 + 3 * place] = written;
        report[4 + 3 * place] = found;
    }
    return 1;
}

kernel void check_pattern(global const uint4* memory, uint items, uint key, uint keep, uint flip,
                          volatile global uint* report, global uint* tally) {
    const uint item = get_global_id(0);
    if (item >= items)
        return;
    uint bad = 0;
    for (uint step = 0, at = FIRST(item); step < RUN; ++step, at += TILE) {
        const uint4 written = pattern_at(at, key, keep, flip);
        const uint4 found = memory[at];
        const uint4 odd = written ^ found;
        if ((odd.s0 | odd.s1 | odd.s2 | odd.s3) != 0) {
            bad += list_if_bad(report, 4 * at, written.s0, found.s0);
            bad += list_if_bad(report, 4 * at + 1, written.s1, found.s1);
            bad += list_if_bad(report, 4 * at + 2, written.s2, found.s2);
            bad += list_if_bad(report, 4 * at + 3, written.s3, found.s3);
        }
    }
    if (bad != 0)
        atomic_add(report, bad);
    ADD_TO_TALLY(tally, item, 1);
}

// Adds up a scrambled copy of a buffer. Scrambling is a permutation that differs from place to place, so a
// change to one word always changes the sum, and so do all but one in 2^32 of other changes.
kernel void fingerprint(global const uint4* buffer, uint count, uint run, uint salt, global uint* tally) {
    uint at = (uint)get_global_id(0) / TILE * (TILE * run) + (uint)get_global_id(0) % TILE;
    uint4 sum = 0;
    for (uint done = 0; done < run && at < count; ++done, at += TILE) {
        uint4 word = buffer[at] ^ ((4 * at + salt + (uint4)(0, 1, 2, 3)) * 0x9E3779B1u);
        word = (word ^ (word >> 16)) * 0x85EBCA6Bu;
        word = (word ^ (word >> 13)) * 0xC2B2AE35u;
        sum += word ^ (word >> 16);
    }
    ADD_TO_TALLY(tally, (uint)get_global_id(0), FOLD4(sum));
}

// Writes a Pattern over a buffer, and counts the words of those stretches that agree with one. Every benchmark
// depends on these kernels, so they use no built-in function that a compiler could trip over.

#define RUN run
#define WALK(code)                                          \
    uint at = FIRST((uint)get_global_id(0));                \
    if (at >= count)                                        \
        return;                                             \
    uint phase = at % period;                               \
    const uint hop = TILE % period;                         \
    for (uint done = 0; done < run && at < count; ++done) { \
        code;                                               \
        at += TILE;                                         \
        phase += hop;                                       \
        if (phase >= period)                                \
            phase -= period;                                \
    }

kernel void fill(global uint4* buffer, uint count, uint run, global const uint4* table, uint period) {
    WALK(buffer[at] = table[phase])
}

kernel void compare(global const uint4* buffer, uint count, uint run, global const uint4* table, uint period,
                    global uint* tally) {
    uint4 difference = 0;
    uint words = 0;
    WALK(difference |= buffer[at] ^ table[phase]; words += 4)
    if ((difference.x | difference.y | difference.z | difference.w) == 0)
        tally[get_global_id(0)] += words;
}

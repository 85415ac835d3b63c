// Each work-item sums 32 vectors of local memory a round, from a window that moves on every round.
// Neighbouring work-items read neighbouring vectors, so no two meet in one bank.

typedef VECTOR(uint, WIDTH) Value;

kernel void local_sum(global const Value* seeds, global uint* out, uint items, uint rounds) {
    local Value shared[2 * SPAN];
    for (uint at = get_local_id(0); at < 2 * SPAN; at += get_local_size(0))
        shared[at] = seeds[at];
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint item = get_global_id(0);
    if (item < items) {
        Value sum = 0;
        for (uint turn = 0; turn < rounds; ++turn) {
            local const Value* window = shared + (item + turn * HOP) % SPAN;
            TIMES32(sum += *window; window += SPAN / 32;)
        }
        out[item] = FOLD(WIDTH, sum);
    }
}

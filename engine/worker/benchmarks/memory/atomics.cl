// Each work-item makes 16 atomic additions a round. The mask says which share a counter, and being an
// argument, keeps the compiler from merging those that do.

kernel void add_global(global uint* counters, uint items, uint rounds, uint mask) {
    const uint item = get_global_id(0);
    if (item >= items)
        return;
    for (uint turn = 1; turn <= rounds; ++turn) {
        TIMES16(atomic_add(counters + (item & mask), turn);)
    }
}

kernel void add_local(global uint* tally, uint items, uint rounds) {
    local uint counters[256];
    for (uint at = get_local_id(0); at < 256; at += get_local_size(0))
        counters[at] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < items) {
        for (uint turn = 1; turn <= rounds; ++turn) {
            TIMES16(atomic_add(counters + get_local_id(0) % 256, turn);)
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) < 256)
        ADD_TO_TALLY(tally, (uint)get_global_id(0), counters[get_local_id(0)]);
}

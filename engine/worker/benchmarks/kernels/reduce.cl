// Sums a buffer of floats: each work-item its share, then each group in a tree through local memory.

typedef VECTOR(float, WIDTH) Value;

kernel void reduce(global const Value* in, global uint* tally, uint items) {
    local float partial[LARGEST_GROUP];
    const uint item = get_global_id(0);
    const uint own = get_local_id(0);
    Value sum = 0;
    if (item < items) {
        for (uint done = 0; done < RUN; ++done)
            sum += in[FIRST(item) + done * TILE];
    }
    partial[own] = FOLD(WIDTH, sum);
    // Rounding up makes it work for any group size.
    for (uint count = get_local_size(0); count > 1; count = (count + 1) / 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (own < count / 2)
            partial[own] += partial[own + (count + 1) / 2];
    }
    if (own == 0)
        ADD_TO_TALLY(tally, GROUP_INDEX, (uint)partial[0]);
}

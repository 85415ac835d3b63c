// Reads a word of every 32 bytes, the least that any cache fetches at once. The sum keeps the reads alive.
kernel void evict(global const uint* buffer, uint count, global uint* tally) {
    uint at = FIRST((uint)get_global_id(0));
    uint sum = 0;
    for (uint done = 0; done < RUN && at < count; ++done, at += TILE)
        sum += buffer[8 * at];
    if (sum == count)
        *tally = sum;
}

// A chain of dependent integer steps: it takes time, but next to none of the device.
kernel void spin(global const uint* seeds, global uint* out, uint items, uint rounds) {
    const uint item = get_global_id(0);
    if (item >= items)
        return;
    uint x = seeds[item % 4];
    for (uint turn = 0; turn < rounds; ++turn) {
        TIMES(32, x = x * (2 * x + 1) + 1;)
    }
    out[item] = x;
}

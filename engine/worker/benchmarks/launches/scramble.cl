// Takes each word through STEPS steps of a permutation that SALT selects.
kernel void scramble(global const uint4* in, global uint4* out, uint items) {
    const uint item = get_global_id(0);
    if (item >= items)
        return;
    uint4 x = in[item] + SALT;
    for (uint left = STEPS / 16; left != 0; --left) {
        TIMES16(x = x * (2 * x + 1) + 1;)
    }
    out[item] = x;
}

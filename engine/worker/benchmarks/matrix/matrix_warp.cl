// NVIDIA's mma.sync, through inline PTX. A warp of 32 work-items adds the product of two small matrices to a
// third, each work-item holding its fragment of all three. Every round sums from zero, since FP8's sums keep
// far fewer bits than a float has.

#define FOR(index, count) _Pragma("unroll") for (int index = 0; index < count; ++index)

// The assembler must not see that products are equal. It would compute a round only once, and where it builds the
// instruction from others, every product.
#define DISGUISE { FOR(part, RIGHTS) right[part] += zero; }

kernel void matrix_warp(global const REGISTER* fragments, global uint* out, uint items, uint rounds, uint zero) {
    const uint item = get_global_id(0);
    if (item >= items)
        return;
    global const REGISTER* own = fragments + item % 32 * (CHAINS * LEFTS + RIGHTS);
    REGISTER left[CHAINS][LEFTS];
    REGISTER right[RIGHTS];
    FOR(chain, CHAINS) FOR(part, LEFTS)
        left[chain][part] = *own++;
    FOR(part, RIGHTS)
        right[part] = *own++;

    uint total = 0;
#pragma unroll 1
    for (; rounds != 0; --rounds) {
        SUM sums[CHAINS][SUMS] = {{0}};
#pragma unroll 1
        for (uint turn = 0; turn < TURNS; ++turn) {
            FOR(product, UNROLL) {
                FOR(chain, CHAINS)
                    asm volatile(INSTRUCTION : OUTPUTS(sums[chain]) : INPUTS(left[chain], right));
                if (EMULATED)
                    DISGUISE
            }
        }
        DISGUISE
        SUM weighted = 0;
        FOR(chain, CHAINS) FOR(part, SUMS)
            weighted += (chain * SUMS + part + 1) * sums[chain][part];
        total += (int)weighted;
    }
    out[item] = total;
}

// Hopper's wgmma, through inline PTX. Four warps multiply two matrices that are 32 bytes deep, and lie in local
// memory in blocks of 8 lines by 16 bytes. Every round sums from zero, since FP8's sums keep far fewer bits than
// a float has.

// The driver builds sources for a target that lacks these instructions, so they pass through it as comments.
#define LATER(instruction) COMMENT instruction ";\n"

#define VECTORS (2 * (ROWS + COLUMNS))

// In units of 16 bytes: where the matrix starts, the step to the block behind, and that to the next eight lines.
ulong describe(local const uint4* matrix) {
    return (ulong)((uint)(size_t)matrix / 16 & 0x3fff) | (ulong)8 << 16 | (ulong)16 << 32;
}

kernel void matrix_warp_group(global const uint4* matrices, global uint* out, uint items, uint rounds) {
    local uint4 factors[VECTORS] __attribute__((aligned(128)));
    for (uint at = get_local_id(0); at < VECTORS; at += get_local_size(0))
        factors[at] = matrices[at];
    asm volatile(LATER("fence.proxy.async") ::: "memory");
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) >= items)
        return;

    uint total = 0;
#pragma unroll 1
    for (; rounds != 0; --rounds) {
        SUM sums[SUMS];
        asm volatile(LATER("wgmma.fence.sync.aligned")
                     LATER(INSTRUCTION("0"))
                     TIMES(FURTHER_PRODUCTS, LATER(INSTRUCTION("1")))
                     LATER("wgmma.commit_group.sync.aligned")
                     LATER("wgmma.wait_group.sync.aligned 0")
                     : OUTPUTS(sums)
                     : "l"(describe(factors)), "l"(describe(factors + 2 * ROWS))
                     : "memory");
        SUM weighted = 0;
#pragma unroll
        for (int part = 0; part < SUMS; ++part)
            weighted += (part + 1) * sums[part];
        total += (int)weighted;
    }
    out[get_global_id(0)] = total;
}

// NVIDIA's matrix units, through inline PTX. A warp of 32 work-items adds the product of a 16x16 and a 16x8
// matrix of halves to a 16x8 matrix of floats, each work-item holding its fragment of all three.

#define ADVANCE(chain) \
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 " \
                 "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
                 : "+f"(s0##chain), "+f"(s1##chain), "+f"(s2##chain), "+f"(s3##chain) \
                 : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
#define LOAD(chain) float s0##chain = chain, s1##chain = chain, s2##chain = chain, s3##chain = chain;
#define GATHER(chain) total += (uint)s0##chain + 3 * (uint)s1##chain + 5 * (uint)s2##chain + 7 * (uint)s3##chain;

kernel void matrix(global const uint4* fragments, global uint* out, uint items, uint rounds) {
    const uint item = get_global_id(0);
    if (item >= items)
        return;
    const uint4 a = fragments[item % 32 * 2];
    const uint4 b = fragments[item % 32 * 2 + 1];
    EACH(CHAINS, LOAD)
    for (uint left = rounds; left != 0; --left) {
        TIMES(UNROLL, EACH(CHAINS, ADVANCE))
    }
    uint total = 0;
    EACH(CHAINS, GATHER)
    out[item] = total;
}

// A model in plain OpenCL C of every matrix instruction that matrix_sums.cl calls. It stands before that source,
// after the definitions of:
//   M, N, K, WAVE   the instruction's shape and its number of lanes
//   HOLDER(i, n)    which of a matrix's n places holds entry i; the places of one lane are neighbours
//   FAULT           a condition on row, column, inner, call (the chain) and c[at] under which a multiplication is lost

#define half4 ushort4
#define half8 ushort8
#define half16 ushort16

#define MODEL(a, b, c) ({ \
    __typeof__(c) modelled = c; \
    multiply_add((global const half*)fragments, get_global_id(0) % WAVE, \
                 (const ushort*)&a, sizeof(a) / 2, (const ushort*)&b, sizeof(b) / 2, (float*)&modelled, __COUNTER__); \
    modelled; })
#define __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, x, y, z) MODEL(a, b, c)
#define __builtin_amdgcn_mfma_f32_16x16x32_f16(a, b, c, x, y, z) MODEL(a, b, c)
#define __builtin_amdgcn_wmma_f32_16x16x16_f16_w32 MODEL
#define __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12 MODEL
#define intel_sub_group_f16_f16_matrix_mad_k16 MODEL
#define intel_reqd_sub_group_size(lanes)

// Other lanes' operands are read where those lanes loaded them: each has four fragments of 16 halves.
uint slot_of(global const half* table, uint own, const ushort* operand, uint held) {
    for (uint slot = 0;; ++slot) {
        uint same = 0;
        for (uint at = 0; at < held; ++at)
            same += operand[at] == ((global const ushort*)table)[(own * 4 + slot) * 16 + at];
        if (same == held)
            return slot;
    }
}

// Where the lanes hold a matrix twice over, as on gfx11, each half of them reads its own copy.
float entry_of(global const half* table, uint own, uint slot, uint held, uint index, uint size) {
    const uint lanes = size / held;
    const uint place = HOLDER(index, size) % size;
    const uint lane = own / lanes * lanes + place / held;
    return vload_half((lane * 4 + slot) * 16 + place % held, table);
}

// PoCL would take long over 64 copies of this, and inlines whatever asks for a work-item's id.
__attribute__((noinline))
void multiply_add(global const half* table, uint own, const ushort* a, uint heldOfA, const ushort* b,
                  uint heldOfB, float* c, uint call) {
    const uint slotOfA = slot_of(table, own, a, heldOfA);
    const uint slotOfB = slot_of(table, own, b, heldOfB);
    const uint heldOfC = M * N / WAVE;
    for (uint at = 0; at < heldOfC; ++at) {
        const uint index = HOLDER(own * heldOfC + at, M * N) % (M * N);
        const uint row = index / N;
        const uint column = index % N;
        for (uint inner = 0; inner < K; ++inner) {
            if (!(FAULT))
                c[at] += entry_of(table, own, slotOfA, heldOfA, row * K + inner, M * K) *
                         entry_of(table, own, slotOfB, heldOfB, inner * N + column, K * N);
        }
    }
}


// A model in plain OpenCL C of the matrix instructions that matrix_sums.cl calls. It stands before that source,
// after the definitions of:
//   M, N, K, WAVE   the instruction's shape and its number of lanes
//   TYPE            that of its factors: fp16, bf16, tf32, int8, fp8, fp8_fnuz or fp64
//   HOLDER(i, n)    which of a matrix's n places holds entry i; the places of one lane are neighbours
//   FAULT           a condition on row, column, inner, call (the chain) and c[at] under which a multiplication is lost
// and of the built-in function, as one of the three MODEL macros.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define half4 ushort4
#define half8 ushort8
#define half16 ushort16
#define intel_reqd_sub_group_size(lanes)

#define MODEL(a, b, c) ({ \
    __typeof__(c) modelled = c; \
    multiply_add((global const uchar*)fragments, get_global_id(0) % WAVE, (const uchar*)&a, sizeof(a), \
                 (const uchar*)&b, sizeof(b), (Sum*)&modelled, __COUNTER__); \
    modelled; })
#define MODEL_WITH_MODES(a, b, c, ...) MODEL(a, b, c)
#define MODEL_WITH_SIGNS(x, a, y, b, c, clamp) MODEL(a, b, c)

#define E4M3(byte, bias) ((byte) & 128 ? -1 : 1) * ldexp(1 + ((byte) & 7) / 8.0f, ((byte) >> 3 & 15) - bias)
// What an entry is stored as, what it is summed in, and its value.
#define TYPE_fp16(f) f(ushort, float, vload_half(0, (global const half*)entry))
#define TYPE_bf16(f) f(ushort, float, as_float((uint)*entry << 16))
#define TYPE_tf32(f) f(uint, float, as_float(*entry & ~0x1fffu))
#define TYPE_int8(f) f(char, int, *entry)
#define TYPE_fp8(f) f(uchar, float, E4M3(*entry, 7))
#define TYPE_fp8_fnuz(f) f(uchar, float, E4M3(*entry, 8))
#define TYPE_fp64(f) f(double, double, *entry)
#define DECLARE(Stored, Summed, value) \
    typedef Stored Entry; \
    typedef Summed Sum; \
    Sum value_of(global const Entry* entry) { return value; }
#define DECLARE_NOW(type) TYPE_##type(DECLARE)
#define DECLARE_TYPE(type) DECLARE_NOW(type)
DECLARE_TYPE(TYPE)

// Other lanes' operands are read where those lanes loaded them: each has four fragments of 32 bytes.
uint slot_of(global const uchar* table, uint own, const uchar* operand, uint bytes) {
    for (uint slot = 0;; ++slot) {
        uint same = 0;
        for (uint at = 0; at < bytes; ++at)
            same += operand[at] == table[(own * 4 + slot) * 32 + at];
        if (same == bytes)
            return slot;
    }
}

// Where the lanes hold a matrix twice over, as on gfx11, each half of them reads its own copy.
Sum entry_of(global const uchar* table, uint own, uint slot, uint bytes, uint index, uint size) {
    const uint held = bytes / sizeof(Entry);
    const uint lanes = size / held;
    const uint place = HOLDER(index, size) % size;
    const uint lane = own / lanes * lanes + place / held;
    return value_of((global const Entry*)(table + (lane * 4 + slot) * 32) + place % held);
}

// PoCL would take long over 64 copies of this, and inlines whatever asks for a work-item's id.
__attribute__((noinline))
void multiply_add(global const uchar* table, uint own, const uchar* a, uint bytesOfA, const uchar* b,
                  uint bytesOfB, Sum* c, uint call) {
    const uint slotOfA = slot_of(table, own, a, bytesOfA);
    const uint slotOfB = slot_of(table, own, b, bytesOfB);
    const uint heldOfC = M * N / WAVE;
    for (uint at = 0; at < heldOfC; ++at) {
        const uint index = HOLDER(own * heldOfC + at, M * N) % (M * N);
        const uint row = index / N;
        const uint column = index % N;
        for (uint inner = 0; inner < K; ++inner) {
            if (!(FAULT))
                c[at] += entry_of(table, own, slotOfA, bytesOfA, row * K + inner, M * K) *
                         entry_of(table, own, slotOfB, bytesOfB, inner * N + column, K * N);
        }
    }
}


// CHAINS independent pairs (x, y) of TYPE vectors, each taken through UNROLL steps a round. A step is two
// multiply-adds, and loses nothing, so the last state proves every step.

#ifdef ENABLE_cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef ENABLE_cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

typedef VECTOR(TYPE, WIDTH) Value;
typedef VECTOR(uint, WORDS) Words;

// Turning on a circle. The factor is a power of two, so the product is exact, and a fused and an unfused
// multiply-add give the same bits.
#define TURN(x, y) x += (TYPE)0.125f * y; y -= (TYPE)0.125f * x;
#define TURN_FMA(x, y) x = fma((Value)0.125f, y, x); y = fma((Value)-0.125f, x, y);

// The same from the old values alone, so that both multiply-adds are in flight at once: sixteen registers
// do not hold enough pairs to keep a CPU busy otherwise. The smaller factor keeps the spiral tight.
#define SWING(x, y) { const Value old = x; x += (TYPE)0x1p-10f * y; y -= (TYPE)0x1p-10f * old; }

// Both stay odd, and multiplying by an odd number is a permutation.
#define MULTIPLY(x, y) x = x * y + (TYPE)2; y = y * x + (TYPE)2;

// Four 8-bit products and their sum, added to an accumulator.
#define DOT_STEP(dot, x, y) x = dot(y, x); y = dot(x, y);
#define DOT_PLAIN_OF(a, sum) (sum + (a & 255) * 0xd3 + (a >> 8 & 255) * 0x6b + (a >> 16 & 255) * 0x97 + (a >> 24) * 0x35)
#define DOT_PLAIN(x, y) DOT_STEP(DOT_PLAIN_OF, x, y)
#define DOT_KHR_OF(a, sum) (sum + dot_4x8packed_uu_uint(a, 0x35976bd3u))
#define DOT_KHR(x, y) DOT_STEP(DOT_KHR_OF, x, y)
#define DOT_AMD_OF(a, sum) __builtin_amdgcn_udot4(a, 0x35976bd3u, sum, false)
#define DOT_AMD(x, y) DOT_STEP(DOT_AMD_OF, x, y)
#define DOT_PTX_INTO(sum, a) asm("dp4a.u32.u32 %0, %1, 0x35976bd3, %0;" : "+r"(sum) : "r"(a));
#define DOT_PTX(x, y) DOT_PTX_INTO(x, y) DOT_PTX_INTO(y, x)

typedef union {
    Value value;
    Words words;
} Bits;

#define LOAD(chain) \
    Value x##chain = seeds[(item + chain) % SEEDS * 2]; \
    Value y##chain = seeds[(item + chain) % SEEDS * 2 + 1];
#define ADVANCE(chain) STEP(x##chain, y##chain)
#define GATHER(chain) \
    bits.value = x##chain; \
    sum += bits.words; \
    bits.value = y##chain; \
    sum += bits.words;

kernel void chains(global const Value* seeds, global uint* out, uint items, uint rounds) {
    const uint item = get_global_id(0);
    if (item >= items)
        return;
    EACH(CHAINS, LOAD)
    for (uint left = rounds; left != 0; --left) {
        TIMES(UNROLL, EACH(CHAINS, ADVANCE))
    }
    Bits bits;
    Words sum = 0;
    EACH(CHAINS, GATHER)
    out[item] = FOLD(WORDS, sum);
}

// AMD's and Intel's matrix units. LANES work-items together add the product of two matrices to a
// third, each holding a fragment of all three. Nothing here knows which entries a fragment holds:
// the output is the sum of all entries, wherever they lie.

#ifdef SUB_GROUP
#define VENDOR_ATTRIBUTE __attribute__((intel_reqd_sub_group_size(SUB_GROUP)))
#else
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
// With the registers of a lone wave, the compiler would move sums of doubles between two files of them.
#define VENDOR_ATTRIBUTE __attribute__((amdgpu_waves_per_eu(2)))
#endif

// Even chains have varied entries on the left and equal ones on the right; odd chains the other way round.
#define FRAGMENT(Type, slot) *(global const Type*)(fragments + item % LANES * 4 + slot)
#define LOAD(chain) SUMS sums##chain = chain;
#define ADVANCE(chain) sums##chain = MULTIPLY_ADD(left[chain % 2], right[chain % 2], sums##chain);
#define GATHER(chain) own += (2 * chain + 1) * FOLD(SUM_WIDTH, PASTE(convert_uint, SUM_WIDTH)(sums##chain + (SUM)0.5f));
#define SUMS VECTOR(SUM, SUM_WIDTH)

typedef LEFT Left;
typedef RIGHT Right;

VENDOR_ATTRIBUTE kernel void matrix_sums(global const uint8* fragments, global uint* out, uint items, uint rounds) {
    local uint shares[LARGEST_GROUP];
    const uint item = get_global_id(0);
    uint own = 0;
    if (item < items) {
        const Left left[] = {FRAGMENT(Left, 0), FRAGMENT(Left, 1)};
        const Right right[] = {FRAGMENT(Right, 2), FRAGMENT(Right, 3)};
        EACH(CHAINS, LOAD)
        for (uint turns = rounds; turns != 0; --turns) {
            TIMES(UNROLL, EACH(CHAINS, ADVANCE))
        }
        EACH(CHAINS, GATHER)
    }
    shares[get_local_id(0)] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint total = 0;
    for (uint lane = 0; lane < LANES; ++lane)
        total += shares[get_local_id(0) / LANES * LANES + lane];
    if (item < items)
        out[item] = total;
}

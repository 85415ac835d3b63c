// A model in plain OpenCL C of mma.sync.m16n8k16 for halves, with the fragments of the PTX manual. It stands before
// matrix_warp.cl, and takes the place of its asm statement.

#define asm
#define volatile(...) multiply_add((global const half*)fragments, item % 32, chain, sums[chain])

// Each lane has loaded eight halves for each of four chains, and then four of the right factor.
#define HALVES_OF_LANE 36

__attribute__((noinline))
void multiply_add(global const half* table, uint own, uint chain, float* sums) {
    for (uint at = 0; at < 4; ++at) {
        const uint row = own / 4 + (at < 2 ? 0 : 8);
        const uint column = own % 4 * 2 + at % 2;
        for (uint inner = 0; inner < 16; ++inner) {
            const uint member = inner % 8 / 2;
            const uint ofLeft = inner % 2 + (row < 8 ? 0 : 2) + (inner < 8 ? 0 : 4);
            const uint ofRight = inner % 2 + (inner < 8 ? 0 : 2);
            sums[at] += vload_half((row % 8 * 4 + member) * HALVES_OF_LANE + 8 * chain + ofLeft, table) *
                        vload_half((column * 4 + member) * HALVES_OF_LANE + 32 + ofRight, table);
        }
    }
}


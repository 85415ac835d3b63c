// c = a * b on a GPU, with a stored column by column. A group of DOWN x ACROSS work-items makes one tile of c, and
// each of them keeps ROWS x COLUMNS sums in registers. Both levels of the fetch run ahead of the arithmetic: local
// memory holds two slices of a and b, DEPTH deep, and the registers two lines of a slice.

// Lengths are in vectors of four from here on.
#define ITEMS (DOWN * ACROSS)
#define TILE_ROWS (DOWN * ROWS / 4)
#define TILE_COLUMNS (ACROSS * COLUMNS / 4)
#define SLICE_OF_A (DEPTH * TILE_ROWS)
#define SLICE_OF_B (DEPTH * TILE_COLUMNS)
#define SLICE (SLICE_OF_A + SLICE_OF_B)

#define FOR(index, count) _Pragma("unroll") for (int index = 0; index < (count); ++index)

// From global memory to registers, and on to local memory.
#define FETCH \
    FOR(turn, SLICE_OF_A / ITEMS) nextA[turn] = a[turn * (ITEMS / TILE_ROWS) * rows]; \
    FOR(turn, SLICE_OF_B / ITEMS) nextB[turn] = b[turn * (ITEMS / TILE_COLUMNS) * columns];
#define STASH \
    FOR(turn, SLICE_OF_A / ITEMS) (slice + item)[turn * ITEMS] = nextA[turn]; \
    FOR(turn, SLICE_OF_B / ITEMS) (slice + item)[SLICE_OF_A + turn * ITEMS] = nextB[turn];

// Constant offsets from two pointers cost no instruction. An unsigned index would, as it might wrap around.
#define START_SLICE \
    lineOfA = slice + y; \
    lineOfB = slice + SLICE_OF_A + x;
#define SPREAD(to, vector) { const float4 four = vector; (to)[0] = four.x; (to)[1] = four.y; (to)[2] = four.z; (to)[3] = four.w; }
#define READ(set) \
    FOR(part, ROWS / 4) SPREAD(left[set] + 4 * part, lineOfA[part * DOWN]) \
    FOR(part, COLUMNS / 4) SPREAD(right[set] + 4 * part, lineOfB[part * ACROSS]) \
    lineOfA += TILE_ROWS; \
    lineOfB += TILE_COLUMNS;

// Along one row and back along the next, so that each product shares a factor with the one before.
#define MULTIPLY(set) \
    FOR(row, ROWS) FOR(step, COLUMNS) { \
        const int column = row % 2 == 0 ? step : COLUMNS - 1 - step; \
        sums[row][column] += left[set][row] * right[set][column]; \
    }

kernel NARROW_SUB_GROUPS __attribute__((reqd_work_group_size(ITEMS, 1, 1)))
void matmul_tiled(global const float4* restrict a, global const float4* restrict b, global float4* restrict c,
                  uint columns, uint rows, uint depth) {
    local float4 slices[2 * SLICE];
    columns /= 4;
    rows /= 4;
    const uint item = get_local_id(0);
    const uint top = get_group_id(1) * TILE_ROWS;
    const uint start = get_group_id(0) * TILE_COLUMNS;
    a += item / TILE_ROWS * rows + top + item % TILE_ROWS;
    b += item / TILE_COLUMNS * columns + start + item % TILE_COLUMNS;
    // Every 32 work-items form a patch of 4 x 8, and so share most of what they read.
    const uint x = item / 32 % (ACROSS / 8) * 8 + item % 8;
    const uint y = item / 32 / (ACROSS / 8) * 4 + item / 8 % 4;

    float sums[ROWS][COLUMNS];
    FOR(row, ROWS) FOR(column, COLUMNS)
        sums[row][column] = 0;
    float left[2][ROWS];
    float right[2][COLUMNS];
    float4 nextA[SLICE_OF_A / ITEMS];
    float4 nextB[SLICE_OF_B / ITEMS];
    local float4* slice = slices;
    local const float4* lineOfA;
    local const float4* lineOfB;

    FETCH
    STASH
    barrier(CLK_LOCAL_MEM_FENCE);
    START_SLICE
    READ(0)
#pragma unroll 1
    for (uint toDo = depth / DEPTH; toDo != 0; --toDo) {
        // The last slice is fetched twice, which is cheaper than a branch.
        const uint ahead = toDo > 1 ? DEPTH : 0;
        a += ahead * rows;
        b += ahead * columns;
        FETCH
        // Unrolled, it would let the compiler put the fetch off until it is needed.
#pragma unroll 1
        for (int line = 0; line < DEPTH - 2; line += 2) {
            READ(1)
            MULTIPLY(0)
            READ(0)
            MULTIPLY(1)
        }
        slice = slice == slices ? slices + SLICE : slices;
        STASH
        READ(1)
        barrier(CLK_LOCAL_MEM_FENCE);
        MULTIPLY(0)
        START_SLICE
        READ(0)
        MULTIPLY(1)
    }

    // Adding zero frees the sums from lying in the neighbouring registers that a vector's store needs.
    FOR(row, ROWS) FOR(part, COLUMNS / 4) {
        const float* four = sums[row] + 4 * part;
        c[((top + row / 4 * DOWN + y) * 4 + row % 4) * columns + start + part * ACROSS + x] =
            (float4)(four[0], four[1], four[2], four[3]) + 0.0f;
    }
}

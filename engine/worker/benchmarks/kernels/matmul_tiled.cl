// c = a * b on a GPU, with a stored column by column. A group of DOWN x ACROSS work-items makes one tile of c, and
// each of them keeps ROWS x COLUMNS sums in registers. Local memory holds two slices of a and b, DEPTH deep, so that
// the next is fetched while this one is used. All lengths below are in vectors of four.

#define ITEMS (DOWN * ACROSS)
#define TILE_ROWS (DOWN * ROWS / 4)
#define TILE_COLUMNS (ACROSS * COLUMNS / 4)
#define SLICE (DEPTH * (TILE_ROWS + TILE_COLUMNS))
#define FETCHES_OF_A (DEPTH * TILE_ROWS / ITEMS)
#define FETCHES_OF_B (DEPTH * TILE_COLUMNS / ITEMS)

#define FOR(index, count) _Pragma("unroll") for (int index = 0; index < count; ++index)

#define FETCH \
    FOR(turn, FETCHES_OF_A) nextA[turn] = a[turn * (ITEMS / TILE_ROWS) * rows]; \
    FOR(turn, FETCHES_OF_B) nextB[turn] = b[turn * (ITEMS / TILE_COLUMNS) * columns];
#define STASH \
    FOR(turn, FETCHES_OF_A) slices[side + turn * ITEMS + item] = nextA[turn]; \
    FOR(turn, FETCHES_OF_B) slices[side + DEPTH * TILE_ROWS + turn * ITEMS + item] = nextB[turn]; \
    barrier(CLK_LOCAL_MEM_FENCE);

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
    const uint x = item / 32 % (ACROSS / 8) * 8 + item / 2 % 8;
    const uint y = item / 32 / (ACROSS / 8) * 4 + item / 16 % 2 * 2 + item % 2;

    float4 sums[ROWS][COLUMNS / 4];
    FOR(row, ROWS) FOR(column, COLUMNS / 4)
        sums[row][column] = 0;
    float4 nextA[FETCHES_OF_A];
    float4 nextB[FETCHES_OF_B];
    uint side = 0;
    FETCH
    STASH
#pragma unroll 1
    for (uint left = depth / DEPTH; left != 0; --left) {
        // The last slice is fetched twice, which is cheaper than a branch.
        const uint step = left > 1 ? DEPTH : 0;
        a += step * rows;
        b += step * columns;
        FETCH
        FOR(inner, DEPTH) FOR(row, ROWS / 4) FOR(column, COLUMNS / 4) {
            const float4 fromA = slices[side + inner * TILE_ROWS + row * DOWN + y];
            const float4 fromB = slices[side + DEPTH * TILE_ROWS + inner * TILE_COLUMNS + column * ACROSS + x];
            sums[4 * row][column] += fromA.x * fromB;
            sums[4 * row + 1][column] += fromA.y * fromB;
            sums[4 * row + 2][column] += fromA.z * fromB;
            sums[4 * row + 3][column] += fromA.w * fromB;
        }
        side = SLICE - side;
        STASH
    }
    FOR(row, ROWS) FOR(column, COLUMNS / 4)
        c[((top + row / 4 * DOWN + y) * 4 + row % 4) * columns + start + column * ACROSS + x] = sums[row][column];
}

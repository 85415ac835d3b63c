// c = a * b on a processor, with a stored column by column. One work-item makes a whole tile of c, in blocks of
// ROWS rows of VECTORS vectors that stay in registers. It first copies a slice of a and of b into the order in
// which it reads them, since lines that lie a power of two apart would evict each other from the caches.

#define LINE VECTOR(float, WIDTH)
#define ROW_BLOCKS (TILE_ROWS / ROWS)
#define COLUMN_BLOCKS (TILE_COLUMNS / WIDTH / VECTORS)
#define FOR(index, count) _Pragma("unroll") for (int index = 0; index < count; ++index)

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void matmul_cpu(global const float* a, global const LINE* b, global LINE* c, uint columns, uint rows, uint depth) {
    const size_t across = columns / WIDTH;
    a += get_global_id(1) * TILE_ROWS;
    b += get_global_id(0) * COLUMN_BLOCKS * VECTORS;
    c += get_global_id(1) * TILE_ROWS * across + get_global_id(0) * COLUMN_BLOCKS * VECTORS;

    // With a line to spare, the blocks themselves do not lie a power of two apart.
    float lefts[ROW_BLOCKS][DEPTH + 1][ROWS];
    LINE rights[COLUMN_BLOCKS][DEPTH + 1][VECTORS];
    for (uint done = 0; done < depth; done += DEPTH) {
        const size_t slice = min(depth - done, (uint)DEPTH);
        for (size_t inner = 0; inner < slice; ++inner, a += rows, b += across) {
            FOR(y, ROW_BLOCKS) FOR(row, ROWS)
                lefts[y][inner][row] = a[y * ROWS + row];
            FOR(x, COLUMN_BLOCKS) FOR(part, VECTORS)
                rights[x][inner][part] = b[x * VECTORS + part];
        }
        for (size_t x = 0; x < COLUMN_BLOCKS; ++x) {
            for (size_t y = 0; y < ROW_BLOCKS; ++y) {
                LINE sums[ROWS][VECTORS];
                FOR(row, ROWS) FOR(part, VECTORS)
                    sums[row][part] = 0;
#pragma unroll 4
                for (size_t inner = 0; inner < slice; ++inner) {
                    FOR(row, ROWS) FOR(part, VECTORS)
                        sums[row][part] += lefts[y][inner][row] * rights[x][inner][part];
                }
                FOR(row, ROWS) FOR(part, VECTORS) {
                    global LINE* const sum = c + (y * ROWS + row) * across + x * VECTORS + part;
                    *sum = done == 0 ? sums[row][part] : *sum + sums[row][part];
                }
            }
        }
    }
}

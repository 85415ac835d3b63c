// c = a * b for square matrices, in rows. A group of BX x BY work-items makes a tile of c, and each of them TM
// rows by TN columns of it. BK columns of a, and as many rows of b, pass through local memory at a time.
// VEC is the width of loads and stores, PAD widens the rows of a's tile, and with SPREAD a work-item's
// elements lie a group apart instead of side by side.
#define ROWS (BY * TM)
#define VECTORS (TN / VEC)
#define ACROSS (BX * VECTORS)

#if VEC == 1
#define VECTOR float
#elif VEC == 2
#define VECTOR float2
#else
#define VECTOR float4
#endif

#define ROW(i) (SPREAD ? y + (i) * BY : y * TM + (i))
#define COLUMN(j) (SPREAD ? x + (j) * BX : x * VECTORS + (j))

__kernel __attribute__((reqd_work_group_size(BX, BY, 1)))
void gemm(__global const float* a, __global const float* b, __global float* c, int n) {
    __local float left[BK][ROWS + PAD];
    __local VECTOR right[BK][ACROSS];
    const int x = get_local_id(0), y = get_local_id(1), id = y * BX + x;
    const int top = get_group_id(1) * ROWS, start = get_group_id(0) * ACROSS, pitch = n / VEC;

    VECTOR sums[TM][VECTORS];
    for (int i = 0; i < TM; ++i)
        for (int j = 0; j < VECTORS; ++j)
            sums[i][j] = 0;

    for (int from = 0; from < n; from += BK) {
        for (int done = 0; done < ROWS * BK; done += BX * BY) {
            const int at = done + id;
            if (ROWS * BK >= BX * BY || at < ROWS * BK)
                left[at % BK][at / BK] = a[(top + at / BK) * n + from + at % BK];
        }
        for (int done = 0; done < BK * ACROSS; done += BX * BY) {
            const int at = done + id;
            if (BK * ACROSS >= BX * BY || at < BK * ACROSS)
                right[at / ACROSS][at % ACROSS] =
                    ((__global const VECTOR*)b)[(from + at / ACROSS) * pitch + start + at % ACROSS];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 4
        for (int k = 0; k < BK; ++k)
            for (int i = 0; i < TM; ++i)
                for (int j = 0; j < VECTORS; ++j)
                    sums[i][j] += left[k][ROW(i)] * right[k][COLUMN(j)];
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    for (int i = 0; i < TM; ++i)
        for (int j = 0; j < VECTORS; ++j)
            ((__global VECTOR*)c)[(top + ROW(i)) * pitch + start + COLUMN(j)] = sums[i][j];
}

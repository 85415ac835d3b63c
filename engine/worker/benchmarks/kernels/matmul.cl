// c = a * b, with a stored column by column. Each work-item keeps an 8x8 block of c in registers.

#define CLEAR(row) float8 sum##row = 0;
#define ADD(row) sum##row += left.s##row * right;
#define STORE(row) c[(y * 8 + row) * columns + x] = sum##row;

NARROW_SUB_GROUPS
kernel void matmul(global const float8* a, global const float8* b, global float8* c, uint columns, uint rows, uint depth) {
    const uint x = get_global_id(0);
    const uint y = get_global_id(1);
    columns /= 8;
    rows /= 8;
    if (x >= columns || y >= rows)
        return;
    EACH8(CLEAR)
    a += y;
    b += x;
#pragma unroll 1
    for (uint done = 0; done < depth; done += UNROLL) {
        TIMES(UNROLL, {
            const float8 left = *a;
            const float8 right = *b;
            EACH8(ADD)
            a += rows;
            b += columns;
        })
    }
    EACH8(STORE)
}

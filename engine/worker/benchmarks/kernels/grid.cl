// Kernels over a grid, in which a work-item takes WIDTH neighbouring points in each of ROWS rows. With one point
// they are as most people first write them, and a GPU then has too few bytes on their way to fill its bus.

typedef VECTOR(uint, WIDTH) Words;
typedef VECTOR(float, WIDTH) Floats;

// A CPU reads a cache line before it writes it, unless the store bypasses the cache.
#if BYPASS
#define STORE(value, address) __builtin_nontemporal_store(value, address)
#else
#define STORE(value, address) *(address) = (value)
#endif

// The points to the left and right of a vector. To a GPU, an unaligned vector costs a load for each lane.
#if WIDTH == 1
#define LEFT(vector, address) (address)[-1]
#define RIGHT(vector, address) (address)[1]
#elif WIDTH == 4
#define LEFT(vector, address) (Floats)((address)[-1], (vector).s012)
#define RIGHT(vector, address) (Floats)((vector).s123, (address)[4])
#else
#define LEFT(vector, address) JOIN(vload, WIDTH)(0, (address) - 1)
#define RIGHT(vector, address) JOIN(vload, WIDTH)(0, (address) + 1)
#endif

// The input has a row more above and below. The ends of a row see the rows next to it. A work-item walks down
// its rows, and keeps the two that the next needs in registers.
kernel void stencil(global const float* restrict in, global float* restrict out, uint width, uint height) {
    const size_t x = get_global_id(0) * WIDTH;
    const size_t y = get_global_id(1) * ROWS;
    if (x >= width || y >= height)
        return;
    in += y * width + x;
    out += y * width + x;
    Floats above;
    Floats centre = *(global const Floats*)in;
    in += width;
    Floats below = *(global const Floats*)in;
    TIMES(ROWS,
          above = centre;
          centre = below;
          below = *(global const Floats*)(in + width);
          STORE(0.5f * centre + 0.125f * (LEFT(centre, in) + RIGHT(centre, in) + above + below), (global Floats*)out);
          in += width;
          out += width;)
}

// The width is in vectors.
kernel void volume(global const Words* restrict in, global Words* restrict out, uint width, uint height, uint depth) {
    const size_t x = get_global_id(0);
    const size_t y = get_global_id(1) * ROWS;
    const size_t z = get_global_id(2);
    if (x >= width || y >= height || z >= depth)
        return;
    size_t at = (z * height + y) * width + x;
    TIMES(ROWS, STORE(in[at], out + at); at += width;)
}

// Kernels with one work-item for each point of a grid, as most people first write them.

// The input has a row more above and below. The ends of a row see the rows next to it.
kernel void stencil(global const float* in, global float* out, uint width, uint height) {
    const size_t x = get_global_id(0);
    const size_t y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    const size_t at = y * width + x;
    global const float* centre = in + at + width;
    out[at] = 0.5f * centre[0] + 0.125f * (centre[-1] + centre[1] + in[at] + centre[width]);
}

kernel void volume(global const uint* in, global uint* out, uint width, uint height, uint depth) {
    const size_t x = get_global_id(0);
    const size_t y = get_global_id(1);
    const size_t z = get_global_id(2);
    if (x >= width || y >= height || z >= depth)
        return;
    const size_t at = (z * height + y) * width + x;
    out[at] = in[at];
}

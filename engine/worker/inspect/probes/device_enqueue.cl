kernel void parent(global uint* out, uint salt) {
    out[0] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
        out[1] = salt;
    });
}

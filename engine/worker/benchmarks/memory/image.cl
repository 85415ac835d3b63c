// Sums every pixel of an image. Each work-item takes ROWS pixels of one column.
kernel void image_sum(read_only image2d_t image, global uint* tally, uint width, uint strips) {
    const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
    uint4 sum = 0;
    if (get_global_id(0) < width && get_global_id(1) < strips) {
        int2 at = (int2)((int)get_global_id(0), (int)get_global_id(1) * ROWS);
        TIMES(ROWS, sum += read_imageui(image, nearest, at); ++at.y;)
    }
    ADD_GROUP_TO_TALLY(tally, FOLD(4, sum));
}

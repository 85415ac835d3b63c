#include "kernel/files/examples.h"

#include <algorithm>

namespace clgauge {
namespace {

constexpr const char* saxpyExample = R"(// y = a * x + y, in place.
__kernel void saxpy(float a, __global const float* x, __global float* y, uint n) {
    const size_t i = get_global_id(0);
    if (i < n)
        y[i] = a * x[i] + y[i];
}
)";

constexpr const char* blurExample =
    R"(// The mean of each pixel and its eight neighbours. The image's edge repeats.
__kernel void blur(__global const float* image, __global float* blurred, int width, int height) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    float sum = 0.0f;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx)
            sum += image[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
    }
    blurred[y * width + x] = sum / 9.0f;
}
)";

constexpr const char* matmulExample =
    R"(// c = a * b for n by n matrices, through tiles in local memory. TILE must divide n.
__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void matmul(__global const float* a, __global const float* b, __global float* c, int n) {
    __local float left[TILE][TILE];
    __local float right[TILE][TILE];
    const int x = get_local_id(0);
    const int y = get_local_id(1);
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    float sum = 0.0f;
    for (int start = 0; start < n; start += TILE) {
        left[y][x] = a[row * n + start + x];
        right[y][x] = b[(start + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; ++k)
            sum += left[y][k] * right[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + column] = sum;
}
)";

} // namespace

const std::vector<KernelExample>& kernelExamples() {
    static const std::vector<LocalSizeRequest> sweep{{LocalSizeChoice::Sweep}};
    static const std::vector<KernelExample> examples{
        {"SAXPY",
         "A 1-D kernel that is bound by memory, with its work stated.",
         {.file = "example:saxpy",
          .source = saxpyExample,
          .global = "1048576",
          .flops = "2*n",
          .bytes = "12*n",
          .localSizes = sweep}},
        {"Blur",
         "A 2-D kernel whose speed depends on the shape of the work-group.",
         {.file = "example:blur",
          .source = blurExample,
          .global = "1024x1024",
          .bytes = "8*width*height",
          .localSizes = sweep}},
        {"Tiled matrix product",
         "A kernel with local memory, whose tile size is swept as a macro.",
         {.file = "example:matmul",
          .source = matmulExample,
          .defines = {{"TILE", {"4", "8", "16"}}},
          .global = "256x256",
          .flops = "2*n*n*n"}},
    };
    return examples;
}

bool isExample(const KernelSetup& setup) {
    return std::any_of(kernelExamples().begin(), kernelExamples().end(),
                       [&](const KernelExample& example) { return example.setup.file == setup.file; });
}

} // namespace clgauge

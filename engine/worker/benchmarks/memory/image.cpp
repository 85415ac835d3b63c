#include "embedded/image_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/kernel_workload.h"
#include "worker/measure/bench/failure.h"

#include <algorithm>
#include <bit>

namespace clgauge::benchmarks {
namespace {

constexpr std::size_t imageRun = 8;
constexpr std::size_t pixelBytes = 16;

// The scale is the number of squares of imageRun by imageRun pixels.
class ImageRead final : public KernelWorkload {
public:
    ImageRead(Bench& bench, std::size_t squares) : KernelWorkload(bench) {
        const std::vector<std::size_t> sides = factorsOf(squares, 2);
        const std::size_t width = imageRun * sides[0];
        const std::size_t height = imageRun * sides[1];
        const std::size_t bytes = width * height * pixelBytes;
        const Pattern data = Pattern::random();
        const Buffer pixels = filledBuffer(bench, bytes, data);
        try {
            image_ = bench.context().image({CL_RGBA, CL_UNSIGNED_INT32},
                                           {CL_MEM_OBJECT_IMAGE2D, width, height}, CL_MEM_READ_ONLY);
        } catch (const cl::Error& error) {
            if (error.code() == CL_IMAGE_FORMAT_NOT_SUPPORTED)
                throw Unsupported("The device has no RGBA images of 32-bit integers.");
            throw;
        }
        bench.service().copyToImage(pixels.get(), image_.get(), {width, height});
        bench.service().finish();
        launch(bench.kernel(embedded::image_cl, {{"ROWS", whole(imageRun)}}, "image_sum", image_,
                            checksum(data.sum(bytes / 4)), narrow(width), narrow(sides[1])),
               {width, sides[1]}, {.bytes = static_cast<double>(bytes)});
    }

private:
    cl::Memory image_;
};

std::vector<Point> imagePoints(Bench& bench, const Case& /*job*/) {
    const DeviceFacts& device = bench.device();
    if (!flagOf(device.properties(), "CL_DEVICE_IMAGE_SUPPORT").value_or(false))
        throw Unsupported("The device does not support images.");
    const auto side = static_cast<std::size_t>(std::bit_floor(
        std::min({device.number("CL_DEVICE_IMAGE2D_MAX_WIDTH", 2048),
                  device.number("CL_DEVICE_IMAGE2D_MAX_HEIGHT", 2048), std::uint64_t{16384}})));
    // The image is copied from a buffer of its size.
    Variant variant = streaming(bench, {}, 2, imageRun * imageRun * pixelBytes, maker<ImageRead>());
    variant.largest = std::min(variant.largest, side * side / (imageRun * imageRun));
    return {{{}, {variant}}};
}

} // namespace

Definition memoryImage() {
    return {{.id = "memory.image",
             .title = "Image read",
             .explanation =
                 "The rate at which a kernel reads a large 2-D image of 16-byte pixels through a sampler. "
                 "GPUs have texture units for this, while CPU drivers imitate them slowly.",
             .unit = "GB/s",
             .dimensions = 2,
             .traits = {BenchmarkGroup::Memory}},
            imagePoints};
}

} // namespace clgauge::benchmarks

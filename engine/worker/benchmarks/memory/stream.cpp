#include "embedded/stream_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/access.h"
#include "worker/benchmarks/workloads/kernel_workload.h"

#include <array>

namespace clgauge::benchmarks {
namespace {

struct Streaming {
    Access access;
    bool bypass = false;
};

// The scale is the number of blocks in each buffer.
class Stream : public KernelWorkload {
protected:
    Stream(Bench& bench, std::size_t blocks, const Streaming& shape)
        : KernelWorkload(bench), bytes(blocks * shape.access.blockBytes()), bench_(bench), shape_(shape) {}

    template <class... Arguments>
    void stream(const char* name, std::size_t buffers, const Pattern& expected,
                const Arguments&... arguments) {
        const std::size_t items = shape_.access.itemsFor(bytes);
        launch(bench_.kernel(embedded::stream_cl, shape_.access.defines({{"BYPASS", shape_.bypass ? 1 : 0}}),
                             name, output(bytes, expected), narrow(items), arguments...),
               {items}, {.bytes = static_cast<double>(buffers) * static_cast<double>(bytes)});
    }

    const std::size_t bytes;

private:
    Bench& bench_;
    Streaming shape_;
};

struct Write final : Stream {
    static constexpr std::size_t buffers = 1;

    Write(Bench& bench, std::size_t blocks, const Streaming& shape) : Stream(bench, blocks, shape) {
        constexpr std::array<std::uint32_t, 4> lanes{0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f};
        const std::size_t width = shape.access.width;
        const cl_uint salt = randomWord() | 1;
        const Pattern expected(256 * width, [&](std::size_t word) {
            return lanes.at(word % 4) * narrow(word % width / 4 * 2 + 1) * (narrow(word / width) * 2 + salt);
        });
        stream("write_all", buffers, expected, salt);
    }
};

struct Copy final : Stream {
    static constexpr std::size_t buffers = 2;

    Copy(Bench& bench, std::size_t blocks, const Streaming& shape) : Stream(bench, blocks, shape) {
        const Pattern data = Pattern::random();
        stream("copy", buffers, data, input(bytes, data));
    }
};

struct Triad final : Stream {
    static constexpr std::size_t buffers = 3;

    Triad(Bench& bench, std::size_t blocks, const Streaming& shape) : Stream(bench, blocks, shape) {
        const Pattern a = Pattern::smallFloats(Pattern::randomPeriod, 1 << 22);
        const Pattern b = Pattern::smallFloats(Pattern::randomPeriod, 1 << 22);
        const Pattern expected(a.period(),
                               [&](std::size_t at) { return wordOf(a.floatAt(at) + 3 * b.floatAt(at)); });
        stream("triad", buffers, expected, input(bytes, a), input(bytes, b));
    }
};

template <class Kind>
std::vector<Point> streamPoints(Bench& bench, const Case& /*job*/) {
    std::vector<Streaming> shapes;
    if (bench.device().isGpu())
        shapes = {{Access::interleaved(1)}};
    if (bench.device().isCpu())
        shapes.insert(shapes.end(), {{Access::contiguous(256)}, {Access::contiguous(256), true}});
    Point point;
    for (const Streaming& shape : shapes) {
        Parameters parameters = shape.access.parameters();
        if (shape.bypass)
            parameters["variant"] = "non-temporal";
        point.variants.push_back(
            streaming(bench, parameters, Kind::buffers, shape.access.blockBytes(), maker<Kind>(shape)));
        point.variants.back().dispensable = shape.bypass;
    }
    return {point};
}

} // namespace

Definition memoryWrite() {
    return {
        {.id = "memory.write",
         .title = "Memory write",
         .explanation =
             "The rate at which a kernel fills the device's main memory with data that does not compress. "
             "Every word is compared afterwards.",
         .unit = "GB/s",
         .suite = Suite::Quick,
         .dimensions = 1,
         .traits = {BenchmarkGroup::Memory, Role::MemoryRoof, Bottleneck::Device, Peak::Memory}},
        streamPoints<Write>};
}

Definition memoryCopy() {
    return {{.id = "memory.copy",
             .title = "Memory copy",
             .explanation =
                 "A kernel copies one large buffer to another, and the bytes read and written both count. "
                 "Turning the memory bus around makes this slower than reading alone.",
             .unit = "GB/s",
             .suite = Suite::Quick,
             .dimensions = 1,
             .traits = {BenchmarkGroup::Memory, Role::MemoryRoof, Bottleneck::Device, Peak::Memory}},
            streamPoints<Copy>};
}

Definition memoryTriad() {
    return {
        {.id = "memory.triad",
         .title = "Memory triad",
         .explanation =
             "A kernel computes a + 3b over large buffers, and the bytes of two reads and one write count. "
             "Most element-wise kernels run at about this rate.",
         .unit = "GB/s",
         .dimensions = 1,
         .traits = {BenchmarkGroup::Memory, Role::MemoryRoof, Bottleneck::Device, Peak::Memory}},
        streamPoints<Triad>};
}

} // namespace clgauge::benchmarks

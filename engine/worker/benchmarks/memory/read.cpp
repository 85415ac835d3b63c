#include "embedded/read_cl.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/workloads/access.h"
#include "worker/benchmarks/workloads/kernel_workload.h"

#include <algorithm>

namespace clgauge::benchmarks {
namespace {

struct Reading {
    Access access;
    std::size_t streams = 1;    ///< More only with contiguous access.
    std::size_t stride = 1;     ///< In vectors, which must then be single words.
    std::size_t workingSet = 0; ///< Bytes that are read over and over; 0 to read each once.
    std::size_t rounds = 1;     ///< Runs for each checksum. More only with an interleaved working set.
};

// The scale is the number of blocks that are read.
class Read final : public KernelWorkload {
public:
    Read(Bench& bench, std::size_t blocks, const Reading& reading) : KernelWorkload(bench) {
        const Access& access = reading.access;
        const std::size_t bytesRead = blocks * access.blockBytes();
        const std::size_t bufferBytes =
            reading.workingSet > 0 ? reading.workingSet : bytesRead * reading.stride;
        const std::size_t passes = std::max<std::size_t>(bytesRead / bufferBytes, 1);
        const Pattern data = Pattern::random();
        const std::size_t items = access.itemsFor(bytesRead);
        const std::uint32_t sum =
            narrow(reading.rounds * passes) * data.sum(bytesRead / passes / 4, reading.stride);
        const Defines defines =
            access.defines({{"STREAMS", whole(reading.streams)}, {"ROUNDS", whole(reading.rounds)}});
        launch(bench.kernel(embedded::read_cl, defines, "read_sum", input(bufferBytes, data),
                            checksum(sum, access.tile == 1 ? items : Tally::sharedSlots), narrow(items),
                            narrow(reading.stride), narrow(bufferBytes / (4 * access.width) - 1)),
               {items}, {.bytes = static_cast<double>(bytesRead) * static_cast<double>(reading.rounds)});
    }
};

std::vector<Point> readPoints(Bench& bench, const Case& /*job*/) {
    std::vector<Reading> readings;
    if (bench.device().isGpu())
        readings = {{Access::interleaved(4)}, {Access::interleaved(16)}};
    if (bench.device().isCpu())
        readings.insert(readings.end(), {{Access::contiguous(1024)}, {Access::contiguous(1024), 4}});
    Point point;
    for (const Reading& reading : readings) {
        Parameters parameters = reading.access.parameters();
        parameters["streams"] = whole(reading.streams);
        point.variants.push_back(
            streaming(bench, parameters, 1, reading.access.blockBytes(), maker<Read>(reading)));
    }
    return {point};
}

std::vector<Point> stridePoints(Bench& bench, const Case& /*job*/) {
    const Access access = bench.device().isCpu() ? Access::contiguous(1024, 1) : Access::interleaved(16, 1);
    // Most of a buffer is never read here, so its filling is the longer launch.
    const std::size_t most = std::max(2 * reachOf(bench), 64 * access.blockBytes());
    std::vector<Point> points;
    for (const std::size_t words : {16U, 1U, 2U, 4U, 8U, 32U, 64U}) {
        const std::size_t block = words * access.blockBytes();
        Variant variant = streaming(bench, access.parameters(), 1, block,
                                    maker<Read>(Reading{.access = access, .stride = words}));
        variant.largest = std::min(variant.largest, most / block);
        points.push_back({{{"stride", whole(4 * words)}}, {variant}});
    }
    return points;
}

std::vector<Point> cachePoints(Bench& bench, const Case& /*job*/) {
    const Access access = bench.device().isCpu() ? Access::contiguous(1024) : Access::interleaved(16);
    constexpr std::size_t nearest = 16 << 10;
    // Up to here a GPU's nearest cache may hold the set, and a run from it is as brief as a work-group's
    // start and checksum. Beyond, groups that walked far would follow each other, and find the set cached.
    constexpr std::size_t largestNearest = 256 << 10;
    // The kernel counts vectors in 32 bits.
    const auto most =
        static_cast<std::size_t>(std::min<std::uint64_t>(std::uint64_t{1} << 36, SIZE_MAX / 2 + 1));
    std::vector<Point> points;
    for (std::size_t bytes = nearest; bytes <= std::max(reachOf(bench), nearest); bytes *= 2) {
        const std::size_t rounds = access.tile > 1 && bytes <= largestNearest ? 16 : 1;
        Parameters parameters = access.parameters();
        parameters["run"] = whole(access.run * rounds);
        const Variant variant{parameters, std::max<std::size_t>(bytes / access.blockBytes(), 1),
                              most / access.blockBytes(),
                              maker<Read>(Reading{.access = access, .workingSet = bytes, .rounds = rounds})};
        points.push_back({{{"bytes", whole(bytes)}}, {variant}});
    }
    return points;
}

} // namespace

Definition memoryRead() {
    return {{.id = "memory.read",
             .title = "Memory read",
             .explanation =
                 "The rate at which a kernel reads random data from the device's main memory. "
                 "The buffer is far larger than any cache, and a checksum proves that all of it was read.",
             .unit = "GB/s",
             .suite = Suite::Quick,
             .dimensions = 1,
             .traits = {BenchmarkGroup::Memory, Role::MemoryRoof, Bottleneck::Device, Peak::Memory}},
            readPoints};
}

Definition memoryStride() {
    return {{.id = "memory.stride",
             .title = "Strided read",
             .explanation = "The useful bandwidth when successive 4-byte reads lie a stride apart, with 64 "
                            "bytes as the headline. "
                            "It falls as more of each fetched cache line goes unused.",
             .unit = "GB/s",
             .dimensions = 1,
             .axis = Axis{"stride", "Stride", "B"},
             .traits = {BenchmarkGroup::Memory}},
            stridePoints};
}

Definition memoryCache() {
    return {
        {.id = "memory.cache",
         .revision = 2,
         .title = "Cached read",
         .explanation =
             "The read bandwidth when one working set is read over and over, with 16 KiB as the headline. "
             "Each step down in the curve is a cache that the set has outgrown.",
         .unit = "GB/s",
         .queueUse = QueueUse::InOrderOnly,
         .dimensions = 1,
         .axis = Axis{"bytes", "Working set", "B"},
         .traits = {BenchmarkGroup::Memory, Role::CacheBandwidth}},
        cachePoints};
}

} // namespace clgauge::benchmarks

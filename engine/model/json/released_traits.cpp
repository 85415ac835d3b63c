#include "model/json/released_traits.h"

#include <array>

namespace clgauge {
namespace {

struct ReleasedBenchmark {
    std::string_view id; ///< With a dot at its end, it stands for the rest of its group.
    Traits traits;
};

constexpr auto releasedBenchmarks = std::to_array<ReleasedBenchmark>({
    {"compute.fp32", {BenchmarkGroup::Compute, Role::ComputeRoof, Bottleneck::Device, Peak::Fp32}},
    {"compute.sustained", {BenchmarkGroup::Compute, Role::Sustained, Bottleneck::Device, Peak::Fp32}},
    {"compute.fp64", {.group = BenchmarkGroup::Compute, .peak = Peak::Fp64}},
    {"compute.fp16", {.group = BenchmarkGroup::Compute, .peak = Peak::Fp16}},
    {"compute.int32", {.group = BenchmarkGroup::Compute, .peak = Peak::Int32}},
    {"compute.int8-dot", {.group = BenchmarkGroup::Compute, .peak = Peak::Int8Dot}},
    {"compute.matrix-fp16", {.group = BenchmarkGroup::Compute, .peak = Peak::MatrixFp16}},
    {"compute.", {BenchmarkGroup::Compute}},
    {"memory.read", {BenchmarkGroup::Memory, Role::MemoryRoof, Bottleneck::Device, Peak::Memory}},
    {"memory.write", {BenchmarkGroup::Memory, Role::MemoryRoof, Bottleneck::Device, Peak::Memory}},
    {"memory.copy", {BenchmarkGroup::Memory, Role::MemoryRoof, Bottleneck::Device, Peak::Memory}},
    {"memory.triad", {BenchmarkGroup::Memory, Role::MemoryRoof, Bottleneck::Device, Peak::Memory}},
    {"memory.cache", {BenchmarkGroup::Memory, Role::CacheBandwidth}},
    {"memory.latency", {BenchmarkGroup::Memory, Role::CacheLatency}},
    {"memory.", {BenchmarkGroup::Memory}},
    {"transfer.both", {BenchmarkGroup::Transfer, Role::BothWays, Bottleneck::Link}},
    {"transfer.", {.group = BenchmarkGroup::Transfer, .limitedBy = Bottleneck::Link}},
    {"launch.", {.group = BenchmarkGroup::Launch, .limitedBy = Bottleneck::Host}},
    {"kernel.", {BenchmarkGroup::Kernel}},
    {"queue.overlap", {BenchmarkGroup::Queue, Role::Overlap, Bottleneck::Scheduler}},
    {"queue.pipeline", {BenchmarkGroup::Queue, Role::Pipeline, Bottleneck::Host}},
    {"queue.batching", {BenchmarkGroup::Queue, Role::Batching, Bottleneck::Host}},
    {"queue.profiling", {BenchmarkGroup::Queue, Role::ProfilingCost, Bottleneck::Host}},
    {"user.", {BenchmarkGroup::User}},
});

} // namespace

Traits releasedTraits(std::string_view id) {
    for (const ReleasedBenchmark& released : releasedBenchmarks) {
        if (released.id.ends_with('.') ? id.starts_with(released.id) : id == released.id)
            return released.traits;
    }
    return {};
}

} // namespace clgauge

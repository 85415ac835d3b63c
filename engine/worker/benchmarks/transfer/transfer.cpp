#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/transfer/routes.h"
#include "worker/benchmarks/workloads/kernel_workload.h"
#include "worker/measure/bench/failure.h"
#include "worker/measure/trials/lanes.h"

#include <algorithm>
#include <bit>

namespace clgauge::benchmarks {
namespace {

using Directions = std::vector<CommandKind>;

Variant inEachDirection(HostKind kind, const Directions& directions, std::size_t bytes) {
    return {.make = [=](Bench& bench, std::size_t /*scale*/) {
        // Pageable transfers are on the host's clock in any case.
        for (const CommandKind direction : kind == HostKind::Pageable ? Directions{} : directions)
            judgeRouteTimer(bench, kind, direction);
        std::vector<std::unique_ptr<Workload>> routes;
        for (const CommandKind direction : directions)
            routes.push_back(makeRoute(bench, kind, direction, bytes));
        return sideBySide(std::move(routes));
    }};
}

// The largest size comes first on each curve, so that one judgement of it serves the whole curve.
Variant unlessZeroCopy(Variant variant, std::size_t bytes) {
    variant.make = [bytes, make = variant.make](Bench& bench, std::size_t scale) {
        if (mappingIsFree(bench, bytes))
            throw Unsupported("Zero-copy: mapping moves no data on this device, so it has no bandwidth.",
                              Mark::ZeroCopy);
        return make(bench, scale);
    };
    return variant;
}

std::vector<Point> transferPoints(Bench& bench, const Directions& directions) {
    constexpr std::size_t smallest = 8 << 10;
    constexpr std::size_t large = 128 << 20;
    const std::size_t most = std::min(
        {large, std::bit_floor(4 * large / bench.lanes()), bench.largestBuffer(2 * directions.size())});
    std::vector<std::pair<HostKind, const char*>> kinds{
        {HostKind::Pinned, "pinned"}, {HostKind::Pageable, "pageable"}, {HostKind::Mapped, "mapped"}};
    const bool shared = cl::api.clEnqueueSVMMemcpy && bench.device().version() >= OpenClVersion{2, 0} &&
                        bench.device().number("CL_DEVICE_SVM_CAPABILITIES") != 0;
    kinds.emplace_back(HostKind::Shared, "svm");

    std::vector<Point> all;
    for (const auto& [kind, name] : kinds) {
        for (std::size_t bytes = most; bytes == most || bytes >= smallest; bytes /= 4) {
            Variant variant = inEachDirection(kind, directions, bytes);
            if (kind == HostKind::Mapped && bytes == most)
                variant = unlessZeroCopy(variant, bytes);
            if (kind == HostKind::Shared && !shared)
                variant.make = [](Bench&, std::size_t) -> std::unique_ptr<Workload> {
                    throw Unsupported(
                        "The device has no shared virtual memory, which needs OpenCL 2.0 or later.");
                };
            if (bench.device().sharesHostMemory())
                variant.marks.push_back(Mark::NoLink);
            // NVIDIA stages pageable memory before the event starts, so events would flatter it.
            all.push_back({{{"memory", name}, {"bytes", whole(bytes)}},
                           {variant},
                           kind == HostKind::Pageable ? Timer::Host : Timer::Device});
        }
    }
    return all;
}

Definition transfer(Benchmark benchmark, const Directions& directions) {
    benchmark.unit = "GB/s";
    benchmark.axis = Axis{"bytes", "Transfer size", "B"};
    benchmark.series = "memory";
    benchmark.traits = {BenchmarkGroup::Transfer, directions.size() > 1 ? Role::BothWays : Role::None,
                        Bottleneck::Link};
    return {benchmark, [directions](Bench& bench, const Case&) { return transferPoints(bench, directions); },
            Method::Rate, directions.size()};
}

} // namespace

Definition transferToDevice() {
    return transfer({.id = "transfer.to-device",
                     .title = "Host to device",
                     .explanation = "The rate of one copy from the host to the device, with a large one from "
                                    "pinned memory as the headline. "
                                    "Ordinary pageable memory is slower where the driver must stage it.",
                     .suite = Suite::Quick},
                    {CommandKind::Upload});
}

Definition transferToHost() {
    return transfer({.id = "transfer.to-host",
                     .title = "Device to host",
                     .explanation = "The rate of one copy from the device to the host, with a large one to "
                                    "pinned memory as the headline. "
                                    "Small copies are bound by their fixed cost, not by the link.",
                     .suite = Suite::Quick},
                    {CommandKind::Download});
}

Definition transferBoth() {
    return transfer({.id = "transfer.both",
                     .title = "Both directions",
                     .explanation = "An upload and a download at once, each on an in-order queue of its own, "
                                    "with their bytes added. "
                                    "It beats one direction only where the device has an engine for each.",
                     .queueUse = QueueUse::InOrderOnly},
                    {CommandKind::Upload, CommandKind::Download});
}

} // namespace clgauge::benchmarks

#include "analysis/verdicts/verdicts.h"

#include "analysis/verdicts/user_kernel_verdicts.h"
#include "analysis/verdicts/verdict_topics.h"
#include "kernel/search/old_kernel.h"
#include "rules/result_selection.h"
#include "rules/trust.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

namespace clgauge {
namespace {

struct Specialist {
    Role role;
    std::optional<Verdict> (*verdict)(const Run&, const Device&, const RowKey&);
    RowPlot plot;
};

constexpr std::array specialists{
    Specialist{Role::Batching, batchingVerdict, RowPlot::Curves},
    Specialist{Role::RoundTrip, roundTripVerdict, RowPlot::Curves},
    Specialist{Role::Pipeline, pipelineVerdict, RowPlot::Timeline},
    Specialist{Role::ProfilingCost, profilingVerdict, RowPlot::Curves},
    Specialist{Role::CacheLatency, cacheVerdict, RowPlot::Curves},
    Specialist{Role::Tiling, tilingVerdict, RowPlot::Curves},
    Specialist{Role::Sustained, throttlingVerdict, RowPlot::Samples},
    Specialist{Role::Integrity, integrityVerdict, RowPlot::Samples},
};

std::string_view hindranceIn(const Run& run, const Device& device, const std::string& benchmark) {
    const Result* hindered = firstWhere(run.results, [&](const Result& result) {
        return result.headline && !hindranceTo(result).empty() && result.benchmark == benchmark &&
               result.device == device.id;
    });
    return hindered ? hindranceTo(*hindered) : "";
}

} // namespace

std::vector<Verdict> verdictsOf(const Run& run) {
    std::vector<Verdict> verdicts;
    const std::vector<RowKey> rows = measuredRows(run);
    for (const Device* device : measuredDevices(run)) {
        std::set<std::string> compared;
        for (const RowKey& row : rows) {
            if (isOldKernel(run, row.benchmark))
                continue;
            const auto add = [&](std::optional<Verdict> verdict, RowPlot plot) {
                if (!verdict)
                    return;
                verdict->device = device->id;
                verdict->benchmark = row.benchmark;
                verdict->queue = row.queue;
                verdict->plot = plot;
                if (const std::string_view hindrance = hindranceIn(run, *device, row.benchmark);
                    !hindrance.empty() && verdict->topic != Topic::Throttling &&
                    verdict->topic != Topic::Memory)
                    verdict->sentence +=
                        fmt::format(" Meanwhile {}, which may have changed this.", hindrance);
                verdicts.push_back(std::move(*verdict));
            };
            for (const Specialist& specialist : specialists) {
                if (specialist.role == traitsOf(run, row.benchmark).role)
                    add(specialist.verdict(run, *device, row), specialist.plot);
            }
            add(versionVerdict(run, *device, row), RowPlot::Samples);
            add(combinationVerdict(run, *device, row), RowPlot::Curves);
            add(workGroupVerdict(run, *device, row), RowPlot::WorkGroups);
            if (compared.insert(row.benchmark).second) {
                add(queueModeVerdict(run, *device, row.benchmark), RowPlot::Queues);
                for (const Verdict& verdict : userKernelVerdicts(run, *device, row.benchmark))
                    add(verdict, verdict.topic == Topic::Roofline ? RowPlot::Roofline : RowPlot::WorkGroups);
            }
        }
    }
    // The studies exist to answer the question; what a mode does to another benchmark is a by-product.
    const auto rank = [&](const Verdict& verdict) {
        const Benchmark& benchmark = *findBenchmark(run, verdict.benchmark);
        return std::tuple(verdict.severity == Severity::Note, verdict.topic,
                          benchmark.queueUse != QueueUse::Study,
                          benchmark.traits.group != BenchmarkGroup::Queue);
    };
    std::ranges::stable_sort(verdicts, {}, rank);
    return verdicts;
}

} // namespace clgauge

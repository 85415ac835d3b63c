#include "analysis/results/kernel_bound.h"

#include "kernel/launch/kernel_plan.h"
#include "rules/trust.h"
#include "text/lists.h"

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

bool takesDoubles(const KernelPlan& plan) {
    const BuiltKernel* kernel = findKernel(plan.builds, plan.setup.kernel);
    return kernel && std::ranges::any_of(kernel->parameters, [](const KernelParameter& parameter) {
               return parameter.type.starts_with("double");
           });
}

double rateAgainst(const RoofShare& roof, const Result& winner) {
    if (roof.bound == Bound::Launching)
        return 1e6 / *winner.value;
    return roof.stated ? winner.rates.at(roof.benchmark->unit) : winner.leastBytes / (1e3 * *winner.value);
}

} // namespace

std::string_view nameOf(Bound bound) {
    return std::to_array<std::string_view>({"memory", "arithmetic", "launching"})
        .at(static_cast<std::size_t>(bound));
}

std::vector<RoofSource> roofSourcesOf(const Run& run) {
    std::vector<RoofSource> sources;
    const auto add = [&](Bound bound, const auto& counts) {
        if (std::vector<const Benchmark*> found = allWhere(run.benchmarks, counts); !found.empty())
            sources.push_back({bound, std::move(found)});
    };
    const auto addArithmetic = [&](Peak peak) {
        add(Bound::Arithmetic, [&](const Benchmark& benchmark) {
            return benchmark.traits.group == BenchmarkGroup::Compute && benchmark.traits.peak == peak &&
                   benchmark.suite != Suite::OnRequest;
        });
    };
    const KernelPlan& plan = run.plan.value().kernel.value();
    add(Bound::Memory, [](const Benchmark& benchmark) { return benchmark.traits.role == Role::MemoryRoof; });
    if (!plan.setup.flops.empty())
        addArithmetic(takesDoubles(plan) ? Peak::Fp64 : Peak::Fp32);
    if (!plan.setup.operations.empty())
        addArithmetic(Peak::Int32);
    add(Bound::Launching, [](const Benchmark& benchmark) {
        return benchmark.traits.group == BenchmarkGroup::Launch && !benchmark.lowerIsBetter &&
               benchmark.suite == Suite::Quick;
    });
    return sources;
}

const Result* winnerOn(const Run& run, const Device& device) {
    if (!run.plan || !run.plan->kernel)
        return nullptr;
    const std::string benchmark = benchmarkIdOf(run.plan->kernel->setup);
    const auto headlines = allWhere(run.results, [&](const Result& result) {
        return result.headline && result.device == device.id && result.benchmark == benchmark &&
               isSound(result) && result.value > 0;
    });
    return headlines.empty() ? nullptr : &bestOf(run, headlines);
}

std::optional<KernelBound> boundOf(const Run& run, const Result& winner) {
    const auto& peaks = run.plan.value().kernel.value().peaks;
    const auto own = peaks.find(winner.device);
    if (own == peaks.end())
        return std::nullopt;
    KernelBound bound;
    for (const RoofSource& source : roofSourcesOf(run)) {
        for (const Benchmark* benchmark : source.benchmarks) {
            RoofShare roof{source.bound, benchmark, firstWhere(own->second, [&](const DevicePeak& peak) {
                               return peak.benchmark == benchmark->id && peak.value > 0;
                           })};
            roof.stated = source.bound == Bound::Launching || winner.rates.contains(benchmark->unit);
            if (!roof.peak || (!roof.stated && source.bound != Bound::Memory))
                continue;
            roof.rate = rateAgainst(roof, winner);
            bound.roofs.push_back(roof);
        }
    }
    if (!contains(mapped(bound.roofs, &RoofShare::bound), Bound::Memory))
        return std::nullopt;
    std::ranges::stable_sort(bound.roofs, std::greater(), &RoofShare::share);
    // At half of one roof, no other can be more than twice as near.
    bound.open = bound.roofs.front().share() < 0.5 &&
                 !contains(mapped(bound.roofs, &RoofShare::bound), Bound::Arithmetic);
    return bound;
}

} // namespace clgauge

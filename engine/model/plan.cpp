#include "model/plan.h"

#include "text/digest.h"
#include "text/lists.h"
#include "text/unknown_word.h"

#include <algorithm>

namespace clgauge {
namespace {

bool isPlanned(const Plan& plan, const Benchmark& benchmark) {
    if (plan.benchmarks.empty())
        return isKnown(plan.suite) && benchmark.suite <= plan.suite;
    return contains(plan.benchmarks, benchmark.id);
}

std::vector<QueueMode> queueModes(const Plan& plan, const Benchmark& benchmark) {
    if (benchmark.queueUse != QueueUse::InOrderOnly && !plan.queues.empty())
        return plan.queues;
    if (benchmark.queueUse == QueueUse::Study)
        return studiedModes();
    return {QueueMode::inOrder()};
}

std::vector<LocalSizeRequest> localSizes(const Plan& plan, const Benchmark& benchmark) {
    if (benchmark.dimensions == 0)
        return {{LocalSizeChoice::Driver}};
    return plan.localSizes.empty() ? std::vector<LocalSizeRequest>{{LocalSizeChoice::Auto}} : plan.localSizes;
}

} // namespace

std::map<std::string, std::string> digestsOf(const KernelPlan& kernel) {
    if (kernel.digests.empty() && !kernel.setup.source.empty())
        return {{"source", textDigestOf(kernel.setup.source)}};
    return kernel.digests;
}

std::size_t combinationCount(const KernelSetup& setup) {
    std::size_t count = 1;
    for (const Define& define : setup.defines)
        count = std::min(count * std::max<std::size_t>(define.values.size(), 1), mostCombinations + 1);
    return count;
}

bool isSearch(const KernelPlan& kernel) {
    return kernel.against || combinationCount(kernel.setup) > 1;
}

std::vector<Case> casesOf(const Plan& plan, const std::vector<Benchmark>& catalogue) {
    const bool headlineOnly = plan.benchmarks.empty() && plan.suite == Suite::Quick;
    std::vector<Case> cases;
    for (const Benchmark& benchmark : catalogue) {
        if (!isPlanned(plan, benchmark))
            continue;
        for (const QueueMode queue : queueModes(plan, benchmark)) {
            for (const LocalSizeRequest& localSize : localSizes(plan, benchmark)) {
                const bool user = plan.kernel && benchmark.traits.group == BenchmarkGroup::User;
                cases.push_back({benchmark.id, queue, localSize, headlineOnly || user, plan.duration, user});
                if (user && isSearch(*plan.kernel))
                    break;
            }
        }
    }
    return cases;
}

} // namespace clgauge

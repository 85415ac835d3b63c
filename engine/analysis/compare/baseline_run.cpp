#include "analysis/compare/baseline_run.h"

#include "analysis/compare/comparison_columns.h"
#include "analysis/compare/slowdown_check.h"
#include "model/device_name.h"
#include "rules/result_selection.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clgauge {

BaselineRun::BaselineRun(Source source, std::optional<double> limit)
    : source_(std::move(source)), limit_(limit) {
    const Run& run = *source_.run;
    if (std::ranges::any_of(
            run.results, [&](const Result& one) { return one.value && !isUserKernel(run, one.benchmark); }))
        return;
    throw InputError(
        run.plan && run.plan->kernel
            ? fmt::format("{} is the run of a kernel, and the source in a saved run is never built. Use "
                          "\"clgauge kernel NEW.cl --against OLD.cl\".",
                          source_.label)
            : fmt::format("{} has no figure to measure against. Make one with \"clgauge run -o\".",
                          source_.label));
}

Plan BaselineRun::plan(const std::vector<Benchmark>& catalogue) const {
    const Run& run = *source_.run;
    Plan plan = run.plan.value_or(Plan{});
    plan.devices.clear();
    plan.kernel.reset();
    std::vector<std::string> known;
    for (const Benchmark& benchmark : catalogue) {
        if (contains(mapped(run.results, &Result::benchmark), benchmark.id))
            known.push_back(benchmark.id);
    }
    if (known.empty())
        throw InputError(fmt::format("This clgauge has none of the benchmarks in {}.", source_.label));
    // A suite may have grown since. The quick one is kept all the same, since names would add the curves.
    if (!run.plan || !plan.benchmarks.empty() || plan.suite != Suite::Quick) {
        plan.suite = Suite::Quick;
        plan.benchmarks = known;
    }
    return plan;
}

std::vector<std::string> BaselineRun::devicesAmong(const Run& listed) const {
    std::vector<std::string> ids;
    for (const Device* before : measuredDevices(*source_.run)) {
        if (findDevice(listed, before->id)) {
            ids.push_back(before->id);
            continue;
        }
        const std::vector<std::string> usual = usualDevices(listed);
        if (const std::string* alike = firstWhere(usual, [&](const std::string& id) {
                return !contains(ids, id) && !findDevice(*source_.run, id) &&
                       modelName(*findDevice(listed, id)) == modelName(*before);
            }))
            ids.push_back(*alike);
    }
    return ids;
}

std::vector<Source> BaselineRun::besides(const Run& later) const {
    return {source_, {.run = {std::shared_ptr<const Run>(), &later}, .label = "this run"}};
}

bool BaselineRun::leavesInDoubt(const Run& run, const Device& device, const Result& result) const {
    if (!limit_)
        return false;
    const std::vector<Source> sources = besides(run);
    const std::vector<ComparisonColumn> columns =
        comparisonColumns(sources, everyDevice(sources), std::nullopt);
    const ComparisonColumn* own = firstWhere(columns, [&](const ComparisonColumn& column) {
        return column.run == &run && column.device->id == device.id;
    });
    if (!own)
        return false;
    const ComparisonColumn& earlier = columns[own->against];
    const Result* before = headlineOf(*earlier.run, *earlier.device, {result.benchmark, result.queue});
    return before &&
           worthMeasuringAgain({*earlier.run, *earlier.device, *before}, {run, device, result}, *limit_);
}

Comparison BaselineRun::comparedWith(const Run& later) const {
    const std::vector<Source> sources = besides(later);
    Comparison comparison = compare(sources, everyDevice(sources));
    comparison.limit = limit_;
    return comparison;
}

} // namespace clgauge

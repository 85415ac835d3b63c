#include "analysis/results/pipeline_profile.h"
#include "analysis/results/queue_gain.h"
#include "analysis/verdicts/verdict_topics.h"
#include "rules/result_selection.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

// Filling and draining the pipeline leave even its slowest stage idle for a while.
constexpr double boundingShare = 0.8;

struct PipelineStage {
    const char* name;
    double share;
};

const Result* fastestPipeline(const Run& run, const Device& device, const std::string& benchmark) {
    const Result* fastest = nullptr;
    for (const QueueGain& mode : queueGains(run, device, benchmark)) {
        const Result& result = *mode.result;
        if (result.value && !isBroken(result) && !result.events.empty() &&
            (!fastest || *result.value > *fastest->value))
            fastest = &result;
    }
    return fastest;
}

/// What the link carries in both directions at once. Null where that was not measured, or there is no link.
const Result* duplexRateOf(const Run& run, const Device& device) {
    const Benchmark* benchmark = findBenchmark(run, Role::BothWays);
    const Result* result =
        benchmark ? headlineOf(run, device, {benchmark->id, QueueMode::inOrder()}) : nullptr;
    return result && result->value.value_or(0) > 0 && !hasMark(*result, Mark::NoLink) ? result : nullptr;
}

std::string boundOf(const PipelineProfile& profile, const std::array<PipelineStage, 3>& stages) {
    const PipelineStage& busiest = *std::ranges::max_element(stages, {}, &PipelineStage::share);
    if (profile.enqueuing >= std::max(boundingShare, busiest.share))
        return fmt::format("the host, which is still enqueuing commands for {} of the time. Fewer and larger "
                           "chunks would help",
                           formatPercent(profile.enqueuing));
    if (busiest.share >= boundingShare)
        return fmt::format("its {}, which run for {} of the time", busiest.name,
                           formatPercent(busiest.share));
    if (profile.anything < boundingShare)
        return fmt::format("the gaps between its commands: none runs for {} of the time",
                           formatPercent(1 - profile.anything));
    const bool inTurn = profile.uploads + profile.kernels + profile.downloads < 1.1 * profile.anything;
    return fmt::format("its stages {}: the busiest, the {}, run for only {} of the time",
                       inTurn ? "taking turns" : "overlapping only in part", busiest.name,
                       formatPercent(busiest.share));
}

} // namespace

std::optional<Verdict> pipelineVerdict(const Run& run, const Device& device, const RowKey& row) {
    const Result* result = fastestPipeline(run, device, row.benchmark);
    const auto profile = result && result->queue == row.queue ? profileOfPipeline(*result) : std::nullopt;
    // Events that leave a stage out would put its time down to another.
    if (!profile || std::min({profile->uploads, profile->kernels, profile->downloads}) <= 0)
        return std::nullopt;

    const std::array<PipelineStage, 3> stages{
        {{"uploads", profile->uploads}, {"kernels", profile->kernels}, {"downloads", profile->downloads}}};
    const auto rate = [&](double value) { return formatFigure(value, result->unit); };
    std::string bound = boundOf(*profile, stages);
    Verdict verdict{.topic = Topic::Queues};
    for (const PipelineStage& stage : stages)
        verdict.evidence.push_back(fmt::format("The {} run for {} of the time, at {}", stage.name,
                                               formatPercent(stage.share),
                                               rate(*result->value / stage.share)));
    if (profile->enqueuing > 0)
        verdict.evidence.push_back(
            fmt::format("The host enqueues for {} of the time", formatPercent(profile->enqueuing)));
    if (const Result* duplex = duplexRateOf(run, device)) {
        const double eachWay = *duplex->value / 2;
        const double share = *result->value / eachWay;
        verdict.evidence.push_back(fmt::format("Both directions at once carry {}, or {} each way",
                                               rate(*duplex->value), rate(eachWay)));
        if (share >= boundingShare)
            bound =
                fmt::format("the link. Each byte crosses it twice, and with both directions busy it carries "
                            "{} each way",
                            rate(eachWay));
    }
    verdict.sentence = fmt::format("At its best, {}{}, the pipeline is bound by {}.", rate(*result->value),
                                   formatModeClause(result->queue), bound);
    return verdict;
}

} // namespace clgauge

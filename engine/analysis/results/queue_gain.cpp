#include "analysis/results/queue_gain.h"

#include "rules/result_selection.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace clgauge {
namespace {

std::vector<double> pairedRatios(const Result& result, bool lowerIsBetter) {
    std::vector<double> ratios;
    for (const Sample& sample : result.samples) {
        if (sample.inOrder.value_or(0) > 0 && sample.value > 0)
            ratios.push_back(lowerIsBetter ? *sample.inOrder / sample.value : sample.value / *sample.inOrder);
    }
    return ratios;
}

Effect effectOf(const Estimate& gain, std::size_t samples, bool paired) {
    constexpr double worthwhile = 1.05;
    constexpr double negligible = 1.10;
    if (samples < 3)
        return Effect::Unclear;
    // An interval covers neither drift between separate measurements nor, with few samples, 95%.
    const double proof = paired && samples >= 6 ? 1 : worthwhile;
    if (gain.median >= worthwhile && gain.interval.low > proof)
        return Effect::Faster;
    if (gain.median <= 1 / worthwhile && gain.interval.high < 1 / proof)
        return Effect::Slower;
    return gain.interval.high < negligible ? Effect::None : Effect::Unclear;
}

Estimate speedOnHostClock(const Result& result) {
    // A user's kernel may state no work. Its sample is then one launch.
    const double work = result.work.amount() > 0 ? result.work.amount() : 1;
    return estimate(mapped(result.samples, [&](const Sample& sample) {
        return work /
               static_cast<double>(std::max(sample.hostEnd - sample.hostStart, Nanoseconds(1)).count());
    }));
}

QueueGain gainOf(const Run& run, const Result& result, const Result* inOrder) {
    if (!result.value || isBroken(result))
        return {&result};
    if (&result == inOrder)
        return {&result, Estimate{1, {1, 1}}, false, Effect::None};

    const Benchmark* benchmark = findBenchmark(run, result.benchmark);
    const std::vector<double> ratios = pairedRatios(result, benchmark && benchmark->lowerIsBetter);
    if (!ratios.empty()) {
        const Estimate gain = estimate(ratios);
        const Effect effect = effectOf(gain, ratios.size(), true);
        // Where the pace swings, most pairs can point one way and the two medians the other.
        const bool ahead = (median(valuesOf(result.samples)) > pairedBaselineOf(result)) !=
                           (benchmark && benchmark->lowerIsBetter);
        return {&result, gain, true,
                effect == (ahead ? Effect::Slower : Effect::Faster) ? Effect::Unclear : effect};
    }
    // The two may have done different work.
    if (!inOrder || trustOf(result) != trustOf(*inOrder) || meritIntervalOf(run, *inOrder).low <= 0 ||
        meritOf(run, *inOrder) <= 0)
        return {&result};
    Estimate own{meritOf(run, result), meritIntervalOf(run, result)};
    Estimate reference{meritOf(run, *inOrder), meritIntervalOf(run, *inOrder)};
    // The host's clock also counts the launch and the wait, which the device's leaves out.
    if (result.queue.commandBuffer && result.timer != inOrder->timer) {
        if (result.samples.empty() || inOrder->samples.empty())
            return {&result};
        own = speedOnHostClock(result);
        reference = speedOnHostClock(*inOrder);
    }
    const Estimate gain{
        own.median / reference.median,
        {own.interval.low / reference.interval.high, own.interval.high / reference.interval.low}};
    return {&result, gain, false,
            effectOf(gain, std::min(result.samples.size(), inOrder->samples.size()), false)};
}

} // namespace

std::vector<QueueGain> queueGains(const Run& run, const Device& device, const std::string& benchmark) {
    const Result* inOrder = headlineOf(run, device, {benchmark, QueueMode::inOrder()});
    std::vector<QueueGain> gains;
    for (const Result& result : run.results) {
        if (result.headline && result.device == device.id && result.benchmark == benchmark)
            gains.push_back(gainOf(run, result, inOrder));
    }
    std::sort(gains.begin(), gains.end(),
              [](const QueueGain& a, const QueueGain& b) { return a.result->queue < b.result->queue; });
    return gains;
}

std::optional<double> timestampOverlap(const Result& result) {
    std::map<std::uint32_t, std::vector<std::pair<Nanoseconds, Nanoseconds>>> batches;
    for (const Event& event : result.events)
        batches[event.sample].emplace_back(event.started, event.ended);

    std::vector<double> overlaps;
    for (auto& [sample, commands] : batches) {
        std::sort(commands.begin(), commands.end());
        double running = 0;
        double busy = 0;
        Nanoseconds reached = commands.front().first;
        for (const auto& [started, ended] : commands) {
            running += static_cast<double>((ended - started).count());
            busy += static_cast<double>((std::max(ended, reached) - std::max(started, reached)).count());
            reached = std::max(reached, ended);
        }
        if (busy > 0 && commands.size() > 1)
            overlaps.push_back(running / busy);
    }
    return overlaps.empty() ? std::nullopt : std::optional(median(overlaps));
}

std::optional<double> pairedBaselineOf(const Result& result) {
    std::vector<double> values;
    for (const Sample& sample : result.samples) {
        if (sample.inOrder > 0)
            values.push_back(*sample.inOrder);
    }
    return values.empty() ? std::nullopt : std::optional(median(values));
}

std::string formatPairing(const Run& run, const Result& result) {
    const QueueGain mode = gainOf(run, result, nullptr);
    if (!mode.paired)
        return {};
    return fmt::format("{}× the {} in order beside it", formatRatio(mode.gain->median),
                       formatFigure(*pairedBaselineOf(result), result.unit));
}

std::string formatGain(const Estimate& gain) {
    return fmt::format("{}× ({} to {})", formatRatio(gain.median), formatRatio(gain.interval.low),
                       formatRatio(gain.interval.high));
}

} // namespace clgauge

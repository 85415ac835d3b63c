#include "analysis/results/queue_gain.h"
#include "analysis/verdicts/verdict_topics.h"
#include "model/names.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace clgauge {
namespace {

using Gains = std::vector<QueueGain>;

constexpr double noticeableOverlap = 1.05;

bool advertisesOutOfOrder(const Device& device) {
    // One query has both names, and CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE is its lowest bit.
    return ((numberOf(device.properties, "CL_DEVICE_QUEUE_PROPERTIES").value_or(0) |
             numberOf(device.properties, "CL_DEVICE_QUEUE_ON_HOST_PROPERTIES").value_or(0)) &
            1U) != 0;
}

std::string phraseFor(QueueMode mode) {
    if (mode.commandBuffer)
        return "command buffers";
    if (mode.queues > 1)
        return formatQueueMode(mode);
    return mode.outOfOrder ? "an out-of-order queue" : "one in-order queue";
}

std::string workOf(const Run& run, const std::string& benchmark) {
    if (traitsOf(run, benchmark).role == Role::Overlap)
        return "independent kernels";
    if (traitsOf(run, benchmark).role == Role::Pipeline)
        return "a pipeline of transfers and kernels";
    return benchmarkTitle(run, benchmark);
}

bool gainsNothing(const QueueGain& mode) {
    return mode.effect == Effect::None || mode.effect == Effect::Slower;
}

const QueueGain* outOfOrderIn(const Gains& gains) {
    return firstWhere(gains, [](const QueueGain& mode) { return mode.result->queue.outOfOrder; });
}

/// The simplest mode that is as good as the fastest; null where none beats in-order.
const QueueGain* recommended(const Gains& gains) {
    const QueueGain* fastest = nullptr;
    for (const QueueGain& mode : gains) {
        if (mode.effect == Effect::Faster && (!fastest || mode.gain->median > fastest->gain->median))
            fastest = &mode;
    }
    for (const QueueGain& mode : gains) {
        if (mode.effect == Effect::Faster && mode.gain->interval.high >= 0.99 * fastest->gain->interval.low &&
            mode.gain->median >= 0.9 * fastest->gain->median)
            return &mode;
    }
    return fastest;
}

std::string adviceOn(const Gains& gains, const std::string& work) {
    if (const QueueGain* best = recommended(gains))
        return fmt::format("Use {} for {}: {} as fast as one in-order queue.", phraseFor(best->result->queue),
                           work, formatGain(*best->gain));
    std::vector<std::string> unclear;
    bool compared = false;
    for (const QueueGain& mode : gains) {
        if (!mode.gain || mode.result->queue == QueueMode::inOrder())
            continue;
        compared = true;
        if (mode.effect == Effect::Unclear)
            unclear.push_back(phraseFor(mode.result->queue));
    }
    if (!compared)
        return fmt::format("No mode could be compared with one in-order queue for {}.", work);
    if (unclear.empty())
        return fmt::format("Keep one in-order queue for {}: no other mode that ran is faster.", work);
    return fmt::format("No mode is clearly faster than one in-order queue for {}; the samples vary too much "
                       "to judge {}.",
                       work, formatList(unclear));
}

/// What is worth adding about out-of-order queues, which is the mode that people expect most of.
std::string remarkOn(const QueueGain& mode, const Device& device) {
    const bool advertised = advertisesOutOfOrder(device);
    if (mode.result->status == Status::Skipped)
        return advertised ? " Out-of-order queues are advertised but could not be used."
                          : " Out-of-order queues are not supported.";
    if (!gainsNothing(mode))
        return "";
    const double overlap = timestampOverlap(*mode.result).value_or(1);
    return fmt::format(" Out-of-order queues are {} but {}{}.", advertised ? "advertised" : "accepted",
                       mode.effect == Effect::Slower ? "are slower" : "gain nothing",
                       overlap >= 1.2 ? ", although their timestamps overlap" : "");
}

/// The table's in-order row was measured at another moment. Where it would suggest another gain, says why.
std::string remarkOnDrift(const Gains& gains) {
    const Result& alone = *gains.front().result;
    const auto drift = [&](const QueueGain& mode) {
        return mode.paired ? std::abs(std::log(*pairedBaselineOf(*mode.result) / *alone.value)) : 0;
    };
    if (alone.queue != QueueMode::inOrder() || !(alone.value > 0))
        return "";
    const QueueGain* best = recommended(gains);
    const QueueGain& mode = best ? *best : *std::ranges::max_element(gains, {}, drift);
    if (drift(mode) < 0.04)
        return "";
    return fmt::format(
        " The device's pace changed between the rows: in order it gave {} alone, but {} in turns "
        "with {}, which gave {}.",
        formatFigure(*alone.value, alone.unit), formatFigure(*pairedBaselineOf(*mode.result), alone.unit),
        phraseFor(mode.result->queue), formatFigure(*mode.result->value, alone.unit));
}

std::string evidenceOf(const QueueGain& mode) {
    const Result& result = *mode.result;
    const std::string name = formatQueueMode(result.queue);
    if (!result.value)
        return fmt::format("{}: {}. {}", name, nameOf(result.status), result.reason);

    // In the order of Effect.
    constexpr std::array effects{"faster", "no gain", "slower", "cannot tell"};
    std::string line = fmt::format("{}: {}", name, formatFigure(*result.value, result.unit));
    if (mode.paired)
        line += fmt::format(" against {} in order beside it",
                            formatFigure(*pairedBaselineOf(result), result.unit));
    if (result.queue == QueueMode::inOrder())
        line += ", the reference";
    else if (mode.gain)
        line += fmt::format(", {}, {}", formatGain(*mode.gain),
                            effects.at(static_cast<std::size_t>(mode.effect)));
    if (mode.gain && result.queue.commandBuffer)
        line += "; timed and compared by the host's clock, which includes the launch and the wait";
    if (const auto overlap = timestampOverlap(result))
        line += *overlap < noticeableOverlap ? "; timestamps do not overlap"
                                             : fmt::format("; timestamps overlap {:.1f}×", *overlap);
    return line;
}

} // namespace

std::optional<Verdict> queueModeVerdict(const Run& run, const Device& device, const std::string& benchmark) {
    Gains gains = queueGains(run, device, benchmark);
    std::erase_if(gains, [](const QueueGain& mode) { return mode.result->status == Status::Cancelled; });
    const bool anyGain = std::ranges::any_of(gains, [](auto& mode) { return mode.gain.has_value(); });
    if (!anyGain || gains.back().result->queue == QueueMode::inOrder())
        return std::nullopt;

    Verdict verdict{.topic = Topic::Queues, .sentence = adviceOn(gains, workOf(run, benchmark))};
    // A kernel that fills the device cannot gain from overlap, which is no fault of the mode.
    if (const QueueGain* unordered = outOfOrderIn(gains);
        unordered && traitsOf(run, benchmark).group == BenchmarkGroup::Queue)
        verdict.sentence += remarkOn(*unordered, device);
    verdict.sentence += remarkOnDrift(gains);
    for (const QueueGain& mode : gains) {
        verdict.evidence.push_back(evidenceOf(mode));
        if (wentWrong(mode.result->status))
            verdict.severity = Severity::Warning;
    }
    return verdict;
}

std::vector<Finding> findingsFromResults(const Run& run, const Device& device) {
    const Benchmark* overlap = findBenchmark(run, Role::Overlap);
    const Gains gains = overlap ? queueGains(run, device, overlap->id) : Gains{};
    const QueueGain* unordered = outOfOrderIn(gains);
    if (!unordered || !gainsNothing(*unordered) || !standsForDevice(*unordered->result) ||
        !advertisesOutOfOrder(device))
        return {};

    Finding finding{
        .kind = outOfOrderNoGain,
        .severity = Severity::Note,
        .message = fmt::format("{} advertises out-of-order queues, but independent kernels finish no sooner "
                               "on one: {} the speed of an in-order queue. The specification allows this.",
                               deviceTitle(run, device), formatGain(*unordered->gain)),
        .advice = "Do not count on an out-of-order queue to run kernels side by side on this device.",
        .driver = driverOf(run, device).library,
        .device = device.id};
    if (const QueueGain* best = recommended(gains)) {
        finding.severity = Severity::Warning;
        const QueueMode mode = best->result->queue;
        finding.advice = fmt::format("Use {} instead: {} are {}× as fast.",
                                     mode.commandBuffer ? "another queue mode" : "several in-order queues",
                                     phraseFor(mode), formatRatio(best->gain->median));
    }
    return {finding};
}

} // namespace clgauge

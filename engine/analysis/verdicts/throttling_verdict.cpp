#include "analysis/verdicts/verdict_topics.h"
#include "rules/result_selection.h"
#include "rules/statistics.h"
#include "text/figures.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

constexpr std::size_t shortestStretch = 6;
constexpr double noticeable = 0.03;

/// The point that best parts the samples above `level` from those below it, so that one dip is no onset.
std::size_t onsetBelow(const std::vector<double>& values, double level) {
    std::size_t onset = 0;
    int lead = 0;
    int greatestLead = 0;
    for (std::size_t index = 0; index + 1 < values.size(); ++index) {
        lead += values[index] >= level ? 1 : -1;
        if (lead > greatestLead) {
            greatestLead = lead;
            onset = index + 1;
        }
    }
    return onset;
}

} // namespace

std::optional<Verdict> throttlingVerdict(const Run& run, const Device& device, const RowKey& row) {
    const Result* result = sampledOf(run, device, row);
    if (!result || result->samples.size() < 2 * shortestStretch)
        return std::nullopt;
    // A power limit bites within seconds, so the start is short. Heat takes long, so the end is not.
    const std::vector<double> values = valuesOf(result->samples);
    const std::size_t stretch = std::max(shortestStretch, values.size() / 30);
    const Estimate early = estimate(std::span(values).first(stretch));
    const Estimate late = estimate(std::span(values).last(std::max(shortestStretch, values.size() / 4)));
    if (early.median <= 0)
        return std::nullopt;
    double slowest = late.median;
    for (std::size_t first = 0; first + stretch <= values.size(); first += stretch)
        slowest = std::min(slowest, median(std::span(values).subspan(first, stretch)));

    const auto rate = [&](double value) { return formatFigure(value, result->unit); };
    const std::string length = formatDuration(result->samples.back().hostEnd);
    const double change = late.median / early.median - 1;
    Verdict verdict{.topic = Topic::Throttling};
    if (change < -noticeable && late.interval.high < early.interval.low) {
        const Sample& onset = result->samples[onsetBelow(values, (early.median + late.median) / 2)];
        verdict.severity = Severity::Warning;
        verdict.sentence = fmt::format(
            "Throughput falls by {} under sustained load, from {} to {}, after about {}. "
            "The device throttles, unless other work took a share of it.",
            formatPercent(-change), rate(early.median), rate(late.median), formatDuration(onset.hostStart));
    } else if (change > noticeable && late.interval.low > early.interval.high) {
        verdict.sentence = fmt::format("No throttling in {}: throughput rises by {}, to {}.", length,
                                       formatPercent(change), rate(late.median));
    } else if (std::abs(change) > noticeable || late.interval.low < 0.85 * early.interval.high) {
        verdict.sentence =
            fmt::format("Throughput varies too much over {} to tell whether the device throttles.", length);
    } else if (slowest < 0.9 * late.median) {
        verdict.sentence =
            fmt::format("No lasting throttling in {}: throughput ends at {}, but dips to {} on the way.",
                        length, rate(late.median), rate(slowest));
    } else {
        verdict.sentence =
            fmt::format("No throttling in {}: throughput holds at {}.", length, rate(late.median));
    }
    const auto line = [&](std::string_view when, const Estimate& part) {
        return fmt::format("{}: {} ({})", when, rate(part.median),
                           formatInterval(part.interval, result->unit));
    };
    verdict.evidence = {line("At the start", early), line("At the end", late),
                        fmt::format("The slowest stretch of {} samples: {}", stretch, rate(slowest))};
    if (hasMark(*result, Mark::Partial))
        verdict.sentence += " This is partial: the case was cut short.";
    return verdict;
}

} // namespace clgauge

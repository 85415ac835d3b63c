#include "analysis/results/sustained_course.h"
#include "analysis/verdicts/verdict_topics.h"
#include "rules/clock_hold.h"
#include "rules/result_selection.h"
#include "text/figures.h"
#include "wording/condition_wording.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

/// The highest of its first readings.
std::optional<double> openingClock(const Conditions& conditions) {
    std::optional<double> clock;
    for (std::size_t index = 0; 4 * index < conditions.readings.size(); ++index)
        clock = std::max(clock, conditions.readings[index].clock);
    return clock;
}

std::string causeOfDrop(const Result& result, const Conditions& closing) {
    if (hasMark(result, Mark::Busy))
        return "The cause is another program, which took a share of the device.";
    const std::optional<double> opening = openingClock(result.conditions);
    const bool clocked = opening && closing.clock;
    const bool slowed = clocked && *closing.clock < 0.985 * *opening;
    const std::string fall = slowed ? fmt::format("the clock falls from {} to {}", formatClock(*opening),
                                                  formatClock(*closing.clock))
                                    : "";
    if (const auto hold = holdOn(closing))
        return fmt::format("The cause is {}{}{}.", formatHold(*hold, closing), slowed ? ": " : "", fall);
    if (slowed)
        return fmt::format("The device names no cause, but {}.", fall);
    if (hasMark(result, Mark::Restricted))
        return "The cause may be the limit on its cores.";
    return clocked ? fmt::format("The clock stays at {}, so the sensors show no cause.",
                                 formatClock(*closing.clock))
                   : "No sensor tells why: the device throttles, unless other work took a share of it.";
}

/// Where the rate did not fall. A device can be held down from its first sample on.
std::string steadySentence(const Result& result, const SustainedCourse& course, const Conditions& closing) {
    const std::string length = formatDuration(result.samples.back().hostEnd);
    const std::string late = formatFigure(course.late.median, result.unit);
    const std::optional<Throttle> hold = holdOn(closing);
    if (hasMark(result, Mark::Busy))
        return fmt::format(
            "Another program was using the device, so these {} cannot tell whether it throttles.", length);
    if (hold && closing.clock && closing.highestClock > *closing.clock / (1 - SustainedCourse::noticeable))
        return fmt::format("Throughput ends at {} after {}, while {} holds the clock at {}.", late, length,
                           formatHold(*hold, closing), formatClockOf(*closing.clock, *closing.highestClock));
    if (course.change() > SustainedCourse::noticeable &&
        course.late.interval.low > course.early.interval.high)
        return fmt::format("No throttling in {}: throughput rises by {}, to {}.", length,
                           formatPercent(course.change()), late);
    if (std::abs(course.change()) > SustainedCourse::noticeable ||
        course.late.interval.low < 0.85 * course.early.interval.high)
        return fmt::format("Throughput varies too much over {} to tell whether the device throttles.",
                           length);
    if (course.slowest < 0.9 * course.late.median)
        return fmt::format("No lasting throttling in {}: throughput ends at {}, but dips to {} on the way.",
                           length, late, formatFigure(course.slowest, result.unit));
    return fmt::format("No throttling in {}: throughput holds at {}.", length, late);
}

} // namespace

std::optional<Verdict> throttlingVerdict(const Run& run, const Device& device, const RowKey& row) {
    const Result* result = sampledOf(run, device, row);
    const std::optional<SustainedCourse> course = result ? sustainedCourseOf(*result) : std::nullopt;
    // Without a headline the case is still running.
    if (!course || !headlineOf(run, device, row))
        return std::nullopt;
    const Conditions closing = closingConditions(*result);
    const auto rate = [&](double value) { return formatFigure(value, result->unit); };
    Verdict verdict{.topic = Topic::Throttling};
    if (course->drop) {
        const bool byDesign =
            holdOn(closing) == Throttle::PowerLimit && powerRatingOf(closing) == PowerRating::Rated;
        verdict.severity = byDesign ? Severity::Note : Severity::Warning;
        verdict.sentence = fmt::format(
            "Throughput falls by {} under sustained load, from {} to {}, after about {}. {}",
            formatPercent(-course->change()), rate(course->early.median), rate(course->late.median),
            formatDuration(*course->drop), causeOfDrop(*result, closing));
    } else {
        verdict.sentence = steadySentence(*result, *course, closing);
    }
    if (const auto efficiency = result->conditions.workPerJoule)
        verdict.sentence += fmt::format(" It does {} GFLOP/J.", formatNumber(*efficiency));
    if (hasMark(*result, Mark::Partial))
        verdict.sentence += " This is partial: the case was cut short.";

    const auto line = [&](std::string_view when, const Estimate& part) {
        return fmt::format("{}: {} ({})", when, rate(part.median),
                           formatInterval(part.interval, result->unit));
    };
    verdict.evidence = {
        line("At the start", course->early), line("At the end", course->late),
        fmt::format("The slowest stretch of {} samples: {}", course->stretch, rate(course->slowest)),
        fmt::format("All of it, as in the table: {}", rate(*result->value))};
    if (const auto energy = result->conditions.energy)
        verdict.evidence.push_back(fmt::format("Energy: {} J", formatNumber(*energy)));
    return verdict;
}

} // namespace clgauge

#include "wording/condition_wording.h"

#include "rules/clock_hold.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/unknown_word.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

std::string wholeNumber(double value) {
    return withThousands(fmt::format("{:.0f}", value));
}

std::string joinedParts(std::vector<std::string> parts) {
    std::erase(parts, std::string());
    return fmt::to_string(fmt::join(parts, ", "));
}

std::string clockPart(const char* name, std::optional<double> clock, std::optional<double> highest) {
    if (!clock)
        return {};
    return name + (highest > 1.005 * *clock ? formatClockOf(*clock, *highest) : formatClock(*clock));
}

std::string powerPart(const Conditions& conditions) {
    if (!conditions.power)
        return conditions.powerShare ? formatPercent(*conditions.powerShare) + " of the power limit" : "";
    std::string text = formatWatts(*conditions.power);
    if (conditions.powerLimit)
        text += " of " + formatWatts(*conditions.powerLimit);
    if (powerRatingOf(conditions) == PowerRating::Lowered)
        text += fmt::format(" (lowered from {})", formatWatts(*conditions.defaultPowerLimit));
    return text;
}

} // namespace

std::string formatClock(double megahertz) {
    return wholeNumber(megahertz) + " MHz";
}

std::string formatWatts(double watts) {
    return (watts < 9.95 ? fmt::format("{:.1f}", watts) : wholeNumber(watts)) + " W";
}

std::string formatCelsius(double degrees) {
    return wholeNumber(degrees) + " °C";
}

std::string formatClockOf(double megahertz, double full) {
    return wholeNumber(megahertz) + " of " + formatClock(full);
}

std::string formatLink(PcieLink link) {
    return "PCIe" + (link.generation > 0 ? fmt::format(" {}.0", link.generation) : "") +
           (link.lanes > 0 ? fmt::format(" x{}", link.lanes) : "");
}

std::string formatHold(Throttle cause, const Conditions& conditions) {
    if (cause == Throttle::PowerLimit && conditions.powerLimit)
        return fmt::format("{} {} limit", powerRatingOf(conditions) == PowerRating::Rated ? "its rated" : "a",
                           formatWatts(*conditions.powerLimit));
    if (cause == Throttle::Heat && conditions.temperature)
        return fmt::format("heat ({})", formatCelsius(*conditions.temperature));
    // In the order of Throttle.
    constexpr std::array subjects{"a power limit",          "heat",
                                  "a limit on its current", "the power supply",
                                  "a clock setting",        "throttling of an unnamed cause"};
    return subjects.at(static_cast<std::size_t>(knownOr(cause, Throttle::Other)));
}

std::string holdInBrief(Throttle cause) {
    // In the order of Throttle.
    constexpr std::array words{"power limit", "heat",      "current limit",
                               "power brake", "set clock", "throttled"};
    return words.at(static_cast<std::size_t>(knownOr(cause, Throttle::Other)));
}

std::vector<std::string> conditionLines(const Conditions& conditions) {
    std::vector<std::string> lines;
    if (const std::string sensors = joinedParts(
            {clockPart("", conditions.clock, conditions.highestClock),
             clockPart("memory at ", conditions.memoryClock, conditions.highestMemoryClock),
             powerPart(conditions), conditions.temperature ? formatCelsius(*conditions.temperature) : ""});
        !sensors.empty())
        lines.push_back("Sensors: " + sensors);
    if (!conditions.throttling.empty())
        lines.push_back("Held down by " + formatList(mapped(conditions.throttling, [&](Throttle cause) {
                            return formatHold(cause, conditions);
                        })));
    if (conditions.workPerJoule)
        lines.push_back(fmt::format("Efficiency: {} GFLOP/J", formatNumber(*conditions.workPerJoule)));
    if (const auto& best = conditions.bestLink; conditions.link)
        lines.push_back("Link: " + formatLink(*conditions.link) +
                        (best && best != conditions.link ? ", of the card's " + formatLink(*best) : ""));
    if (conditions.othersShare >= 0.005)
        lines.push_back(
            fmt::format("Others took {} of the device's time", formatPercent(*conditions.othersShare)));
    if (conditions.coresAllowed && conditions.coresAllowed < conditions.cores)
        lines.push_back(
            fmt::format("Allowed {:.5g} of {}", *conditions.coresAllowed, formatCores(*conditions.cores)));
    return lines;
}

std::string conditionsInBrief(const std::vector<const Result*>& results) {
    std::vector<double> clocks;
    const Conditions* hungriest = nullptr;
    std::optional<double> temperature;
    std::optional<PcieLink> link;
    for (const Result* result : results) {
        const Conditions& one = result->conditions;
        if (one.clock)
            clocks.push_back(*one.clock);
        if (!hungriest ||
            std::pair(one.power, one.powerShare) > std::pair(hungriest->power, hungriest->powerShare))
            hungriest = &one;
        temperature = std::max(temperature, one.temperature);
        if (one.link && (!link || std::pair(one.link->generation, one.link->lanes) >
                                      std::pair(link->generation, link->lanes)))
            link = one.link;
    }
    std::vector<std::string> parts;
    if (!clocks.empty()) {
        const auto [low, high] = std::minmax_element(clocks.begin(), clocks.end());
        parts.push_back((*low < 0.995 * *high ? wholeNumber(*low) + " to " : "") + formatClock(*high));
    }
    if (hungriest && !powerPart(*hungriest).empty())
        parts.push_back("up to " + powerPart(*hungriest));
    if (temperature)
        parts.push_back("up to " + formatCelsius(*temperature));
    if (link)
        parts.push_back(formatLink(*link));
    return joinedParts(parts);
}

} // namespace clgauge

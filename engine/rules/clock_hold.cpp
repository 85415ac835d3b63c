#include "rules/clock_hold.h"

#include "rules/cpu_share.h"
#include "rules/peak.h"
#include "rules/statistics.h"

#include <algorithm>
#include <functional>
#include <map>

namespace clgauge {
namespace {

std::optional<double> medianReading(std::span<const SensorReading> readings,
                                    std::optional<double> SensorReading::*sensor) {
    std::vector<double> values;
    for (const SensorReading& reading : readings) {
        if (reading.*sensor)
            values.push_back(*(reading.*sensor));
    }
    return values.empty() ? std::nullopt : std::optional(median(values));
}

/// The most frequent first, and none that is rare.
std::vector<Throttle> lastingThrottles(std::span<const SensorReading> readings) {
    std::map<Throttle, std::size_t> counts;
    for (const SensorReading& reading : readings) {
        for (const Throttle cause : reading.throttling)
            ++counts[cause];
    }
    std::vector<Throttle> causes;
    for (const auto& [cause, count] : counts) {
        if (4 * count >= readings.size())
            causes.push_back(cause);
    }
    std::ranges::stable_sort(causes, std::greater(), [&](Throttle cause) { return counts.at(cause); });
    return causes;
}

} // namespace

PowerRating powerRatingOf(const Conditions& conditions) {
    if (!conditions.powerLimit || !conditions.defaultPowerLimit)
        return PowerRating::Unknown;
    return *conditions.powerLimit < 0.98 * *conditions.defaultPowerLimit ? PowerRating::Lowered
                                                                         : PowerRating::Rated;
}

std::optional<Throttle> holdOn(const Conditions& conditions) {
    if (!conditions.throttling.empty())
        return conditions.throttling.front();
    const double drawn =
        conditions.powerLimit > 0 ? conditions.power.value_or(0) / *conditions.powerLimit : 0;
    return conditions.powerShare.value_or(drawn) >= 0.97 ? std::optional(Throttle::PowerLimit) : std::nullopt;
}

Conditions closingConditions(const Result& result) {
    Conditions closing = result.conditions;
    const std::span<const SensorReading> all = result.conditions.readings;
    if (all.empty())
        return closing;
    const std::span<const SensorReading> last = all.last((all.size() + 3) / 4);
    closing.clock = medianReading(last, &SensorReading::clock);
    closing.memoryClock = medianReading(last, &SensorReading::memoryClock);
    closing.power = medianReading(last, &SensorReading::power);
    closing.temperature = medianReading(last, &SensorReading::temperature);
    closing.throttling = lastingThrottles(last);
    closing.readings.clear();
    return closing;
}

std::optional<double> shareAtMeasuredClock(const Run& run, const Result& result) {
    if (!(result.conditions.clock > 0) || traitsOf(run, result.benchmark).peak == Peak::Memory)
        return std::nullopt;
    const std::optional<PeakShare> stated = shareOfPeak(run, result);
    // A processor's cores each have a clock of their own.
    if (!stated || isCpuDevice(*findDevice(run, result.device)))
        return std::nullopt;
    const double share = stated->share * stated->megahertz / *result.conditions.clock;
    return share <= 1.03 ? std::optional(share) : std::nullopt;
}

} // namespace clgauge

#include "system/sensors/sensor_summary.h"

#include "system/sensors/pcie_sensor.h"
#include "text/lists.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace clgauge {
namespace {

using SensorField = std::optional<double> Conditions::*;

double inSeconds(SensorClock::duration time) {
    return std::chrono::duration<double>(time).count();
}

/// The readings that tell it, of the first source that has any.
std::vector<const LoggedValues*> readingsWith(const SensorHistory& history, const auto& tells) {
    for (const std::vector<LoggedValues>& source : history) {
        if (auto found = allWhere(source, tells); !found.empty())
            return found;
    }
    return {};
}

template <class Value>
std::vector<const LoggedValues*> readingsOfField(const SensorHistory& history,
                                                 std::optional<Value> Conditions::*field) {
    return readingsWith(history,
                        [&](const LoggedValues& one) { return (one.conditions.*field).has_value(); });
}

// No sensor is finer, and more digits would only swell the files.
double toThousandths(double value) {
    return std::round(1000 * value) / 1000;
}

/// `rank` goes from 0, the lowest, to 1.
std::optional<double> rankedValue(const SensorHistory& history, SensorField field, double rank) {
    std::vector<double> values =
        mapped(readingsOfField(history, field), [&](const auto* one) { return *(one->conditions.*field); });
    if (values.empty())
        return std::nullopt;
    std::sort(values.begin(), values.end());
    return toThousandths(
        values[static_cast<std::size_t>(std::lround(rank * static_cast<double>(values.size() - 1)))]);
}

// A link slows down whenever it is idle, so its best reading is the one under load.
std::optional<PcieLink> widestLink(const SensorHistory& history, std::optional<PcieLink> Conditions::*field) {
    std::optional<PcieLink> widest;
    for (const LoggedValues* one : readingsOfField(history, field)) {
        if (!widest || capacityOf(*(one->conditions.*field)) > capacityOf(*widest))
            widest = one->conditions.*field;
    }
    return widest;
}

// A cause that shows in one reading of many has not shaped the figure.
std::vector<Throttle> usualThrottling(const SensorHistory& history) {
    std::map<Throttle, double> shares;
    for (const std::vector<LoggedValues>& source : history) {
        for (const LoggedValues& one : source) {
            for (const Throttle cause : one.conditions.throttling)
                shares[cause] += 1 / static_cast<double>(source.size());
        }
    }
    std::vector<Throttle> causes;
    for (const auto& [cause, share] : shares) {
        if (share >= 0.05)
            causes.push_back(cause);
    }
    std::stable_sort(causes.begin(), causes.end(),
                     [&](Throttle a, Throttle b) { return shares[a] > shares[b]; });
    return causes;
}

} // namespace

Conditions conditionsIn(const SensorHistory& history) {
    Conditions all{.temperature = rankedValue(history, &Conditions::temperature, 1),
                   .throttling = usualThrottling(history),
                   .link = widestLink(history, &Conditions::link),
                   .bestLink = widestLink(history, &Conditions::bestLink)};
    for (const SensorField field :
         {&Conditions::clock, &Conditions::highestClock, &Conditions::memoryClock,
          &Conditions::highestMemoryClock, &Conditions::power, &Conditions::powerLimit,
          &Conditions::defaultPowerLimit, &Conditions::powerShare})
        all.*field = rankedValue(history, field, 0.5);
    return all;
}

std::optional<double> othersShareIn(const SensorHistory& history) {
    double used = 0;
    double time = 0;
    for (const LoggedValues* one : readingsOfField(history, &Conditions::othersShare)) {
        // After the log has slept, a reading is mostly about what happened meanwhile.
        if (one->interval > std::chrono::milliseconds(500))
            continue;
        used += *one->conditions.othersShare * inSeconds(one->interval);
        time += inSeconds(one->interval);
    }
    return time > 0 ? std::optional(toThousandths(std::clamp(used / time, 0.0, 1.0))) : std::nullopt;
}

std::optional<double> utilisationIn(const SensorHistory& history) {
    const auto readings =
        readingsWith(history, [](const LoggedValues& one) { return one.utilisation.has_value(); });
    if (readings.empty())
        return std::nullopt;
    double sum = 0;
    for (const LoggedValues* one : readings)
        sum += std::clamp(*one->utilisation, 0.0, 1.0);
    return toThousandths(sum / static_cast<double>(readings.size()));
}

std::optional<std::uint64_t> freeMemoryIn(const SensorHistory& history) {
    const auto readings =
        readingsWith(history, [](const LoggedValues& one) { return one.freeMemory.has_value(); });
    return readings.empty() ? std::nullopt : readings.back()->freeMemory;
}

std::vector<SensorReading> seriesIn(const SensorHistory& history, SensorClock::time_point from,
                                    SensorClock::time_point to) {
    // Doubling keeps the moments of a series that is still growing where they are.
    constexpr int mostMoments = 400;
    SensorClock::duration step = std::chrono::milliseconds(100);
    while ((to - from) / step > mostMoments)
        step *= 2;
    std::map<SensorClock::rep, SensorHistory> moments;
    for (std::size_t source = 0; source < history.size(); ++source) {
        for (const LoggedValues& one : history[source]) {
            if (one.time >= from && one.time <= to)
                moments.try_emplace((one.time - from) / step, history.size())
                    .first->second[source]
                    .push_back(one);
        }
    }
    std::vector<SensorReading> series;
    for (const auto& [index, moment] : moments) {
        const Conditions then = conditionsIn(moment);
        SensorReading reading{.clock = then.clock,
                              .memoryClock = then.memoryClock,
                              .power = then.power,
                              .temperature = then.temperature,
                              .throttling = then.throttling,
                              .othersShare = othersShareIn(moment)};
        if (reading == SensorReading{})
            continue;
        reading.time = std::min(index * step + step / 2, to - from);
        series.push_back(std::move(reading));
    }
    return series;
}

std::optional<double> energyIn(const SensorHistory& history, SensorClock::time_point from,
                               SensorClock::time_point to) {
    const auto readings = readingsOfField(history, &Conditions::power);
    if (readings.size() < 2 || readings.back()->time - readings.front()->time < (to - from) * 4 / 5)
        return std::nullopt;
    double joules = 0;
    for (std::size_t index = 1; index < readings.size(); ++index)
        joules +=
            *readings[index]->conditions.power * inSeconds(readings[index]->time - readings[index - 1]->time);
    return ifPositive(joules,
                      inSeconds(to - from) / inSeconds(readings.back()->time - readings.front()->time));
}

} // namespace clgauge

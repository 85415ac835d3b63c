#include "analysis/recording/recording_comparison.h"

#include "analysis/recording/recording_answer.h"
#include "text/figures.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace clgauge {
namespace {

/// A kernel's entries on all devices of one recording. The one that took longest stands for their speed.
struct KernelEntries {
    const RecordedKernel* main = nullptr;
    KernelSide side;
    std::set<LocalSize> globalSizes;

    void add(const RecordedKernel& kernel) {
        if (main == nullptr || kernel.total > main->total) {
            main = &kernel;
            side.launch = kernel.median;
            side.localSizes = sizesOf(kernel, &LaunchShape::local);
        }
        side.launches += kernel.launches;
        side.total += kernel.total;
        for (const LaunchShape& shape : kernel.shapes)
            globalSizes.insert(shape.global);
    }
};

/// The launches that did the same work before and after.
using ShapePair = std::pair<LaunchShape, LaunchShape>;

LaunchShape wholeAsShape(const RecordedKernel& kernel) {
    return {.launches = kernel.launches - kernel.untimed,
            .lowerQuartile = kernel.lowerQuartile,
            .median = kernel.median,
            .upperQuartile = kernel.upperQuartile};
}

/// By global size, the costliest first, since launches of several sizes together spread too widely to judge.
/// Where that cannot be done, one pair of all launches.
std::vector<ShapePair> pairedShapes(const RecordedKernel& before, const RecordedKernel& after) {
    std::vector<ShapePair> pairs;
    for (const LaunchShape& then : before.shapes) {
        const LaunchShape* now =
            firstWhere(after.shapes, [&](const LaunchShape& shape) { return shape.global == then.global; });
        if (now == nullptr || before.shapes.size() >= RecordedKernel::mostShapes)
            return {{wholeAsShape(before), wholeAsShape(after)}};
        if (then.median > Nanoseconds{} && now->median > Nanoseconds{})
            pairs.emplace_back(then, *now);
    }
    if (pairs.empty())
        pairs.emplace_back(wholeAsShape(before), wholeAsShape(after));
    return pairs;
}

Nanoseconds weightedLaunch(const std::vector<ShapePair>& pairs, LaunchShape ShapePair::*side) {
    double sum = 0;
    double weights = 0;
    for (const ShapePair& pair : pairs) {
        const auto weight = static_cast<double>(std::max<std::uint64_t>(pair.first.launches, 1));
        sum += weight * static_cast<double>((pair.*side).median.count());
        weights += weight;
    }
    return Nanoseconds{std::llround(sum / weights)};
}

KernelChange changeOfKernel(const std::string& name, const KernelEntries& before,
                            const KernelEntries& after) {
    KernelChange change{name, before.side, after.side, std::nullopt, KernelTrend::Unclear};
    if (before.main == nullptr || after.main == nullptr) {
        change.trend = before.main != nullptr ? KernelTrend::OnlyBefore : KernelTrend::OnlyAfter;
        return change;
    }
    if (before.side.launch <= Nanoseconds{} || after.side.launch <= Nanoseconds{})
        return change;
    if (before.globalSizes != after.globalSizes) {
        change.trend = KernelTrend::OtherWork;
        return change;
    }
    const std::vector<ShapePair> pairs = pairedShapes(*before.main, *after.main);
    change.before.launch = weightedLaunch(pairs, &ShapePair::first);
    change.after.launch = weightedLaunch(pairs, &ShapePair::second);
    const double speedup = shareOf(change.before.launch, change.after.launch);
    change.speedup = speedup;

    constexpr std::uint64_t fewestLaunches = 5;
    constexpr double negligible = 1.05;
    const auto& [then, now] = pairs.front();
    const bool enough = std::min(then.launches, now.launches) >= fewestLaunches;
    if (speedup < negligible && 1 / speedup < negligible)
        change.trend = KernelTrend::Same;
    else if (enough && speedup > 1 && now.upperQuartile < then.lowerQuartile)
        change.trend = KernelTrend::Faster;
    else if (enough && speedup < 1 && then.upperQuartile < now.lowerQuartile)
        change.trend = KernelTrend::Slower;
    return change;
}

std::string wordsForTrend(const KernelChange& change) {
    const double speedup = change.speedup.value_or(1);
    std::string ratio =
        speedup >= 1 ? formatRatio(speedup) + "× as fast" : formatRatio(1 / speedup) + "× as slow";
    switch (change.trend) {
    case KernelTrend::Faster:
    case KernelTrend::Slower:
        return ratio;
    case KernelTrend::Same:
        return "the same";
    case KernelTrend::OtherWork:
        return "other global sizes";
    case KernelTrend::OnlyBefore:
        return "only before";
    case KernelTrend::OnlyAfter:
        return "only after";
    case KernelTrend::Unclear:
        break;
    }
    return change.speedup ? "unclear" : "not timed";
}

std::string answerOnChanges(const RecordingComparison& comparison) {
    const auto clear = allWhere(comparison.kernels, [](const KernelChange& change) {
        return change.trend == KernelTrend::Faster || change.trend == KernelTrend::Slower;
    });
    std::string answer = "No kernel is clearly faster or slower.";
    if (std::ranges::none_of(comparison.kernels, [](const KernelChange& change) {
            return change.before.launches > 0 && change.after.launches > 0;
        }))
        answer = "The two have no kernel in common.";
    if (!clear.empty())
        answer = fmt::format(
            "{} is {} in {} as in {}: a launch takes {} instead of {}{}.", clear.front()->name,
            wordsForTrend(*clear.front()), comparison.after.label, comparison.before.label,
            formatDuration(clear.front()->after.launch), formatDuration(clear.front()->before.launch),
            clear.size() > 1 ? ", and " + formatTimes(clear.size() - 1, "other kernel") + " changed too"
                             : "");
    // A recording has no sensors, and a busy machine slows every launch of it alike.
    if (!clear.empty() && clear.front()->before.localSizes == clear.front()->after.localSizes)
        answer += " It was launched in the same way, so unless its code, data or device changed, the cause "
                  "is the machine's load or clock.";
    const Recording& before = *comparison.before.recording;
    const Recording& after = *comparison.after.recording;
    return answer +
           fmt::format(" The device's busy time went from {} to {}, and the program's time from {} to {}.",
                       formatDuration(before.busy), formatDuration(after.busy),
                       formatDuration(before.program.elapsed), formatDuration(after.program.elapsed));
}

std::vector<std::string> cautionsOnRecordings(const RecordingComparison& comparison) {
    std::vector<std::string> cautions;
    const auto differ = [&](const char* what, const auto& describe) {
        const std::string before = describe(*comparison.before.recording);
        const std::string after = describe(*comparison.after.recording);
        if (before != after && !before.empty() && !after.empty())
            cautions.push_back(fmt::format("The {} differs: {} before, and {} after.", what, before, after));
    };
    const auto ofDevices = [](std::string RecordedDevice::*field) {
        return [field](const Recording& recording) {
            std::vector<std::string> values;
            for (const RecordedDevice* device : allWhere(recording.devices, &RecordedDevice::commands))
                addOnce(values, device->*field);
            return formatList(values);
        };
    };
    differ("program", [](const Recording& recording) { return recording.program.name; });
    differ("device", ofDevices(&RecordedDevice::name));
    differ("driver", ofDevices(&RecordedDevice::driverVersion));
    differ("exit status",
           [](const Recording& recording) { return std::to_string(recording.program.exitStatus); });
    return cautions;
}

TimeTable changedKernelsTable(const RecordingComparison& comparison) {
    const bool recounted = std::ranges::any_of(comparison.kernels, [](const KernelChange& change) {
        return change.before.launches != change.after.launches;
    });
    const bool resized = std::ranges::any_of(comparison.kernels, [](const KernelChange& change) {
        return change.speedup && change.before.localSizes != change.after.localSizes;
    });
    TimeTable table{
        "kernels",
        "Kernels",
        comparison.kernels.empty() ? "There is no kernel to show."
                                   : "Before and After are a typical launch. Each recording is one run, so "
                                     "to see how far runs differ by themselves, compare two of the same.",
        {{"Kernel"},
         {"Before", "A typical launch in " + comparison.before.label, true},
         {"After", "A typical launch in " + comparison.after.label, true},
         {"Change", "It is unclear with fewer than five launches, or where their spreads overlap."},
         {"Total", "The time of all its launches.", true},
         {"Launches", "", true, !recounted},
         {"Local size", "", false, !resized}}};
    const auto fromTo = [](const std::string& before, const std::string& after) {
        return before == after || before.empty() || after.empty() ? std::max(before, after)
                                                                  : before + " → " + after;
    };
    for (const KernelChange& change : comparison.kernels) {
        const auto launchOf = [](const KernelSide& side) {
            return side.launch > Nanoseconds{} ? timeCell(side.launch) : TimeCell{};
        };
        const auto totalOf = [](const KernelSide& side) {
            return side.launches > 0 ? formatDuration(side.total) : "";
        };
        const auto launchesOf = [](const KernelSide& side) {
            return side.launches > 0 ? countCell(side.launches).text : "";
        };
        table.rows.push_back({{{change.name},
                               launchOf(change.before),
                               launchOf(change.after),
                               {wordsForTrend(change), change.speedup.value_or(0)},
                               {fromTo(totalOf(change.before), totalOf(change.after)),
                                static_cast<double>((change.after.total - change.before.total).count())},
                               {fromTo(launchesOf(change.before), launchesOf(change.after)),
                                static_cast<double>(change.after.launches)},
                               {fromTo(change.before.localSizes, change.after.localSizes)}}});
    }
    return table;
}

TimeTable changedTotalsTable(const RecordingComparison& comparison) {
    TimeTable table{"totals",
                    "Where the time went",
                    "The rows under the first add up to it.",
                    {{"Part"},
                     {"Before", comparison.before.label, true},
                     {"After", comparison.after.label, true},
                     {"Difference", "", true}}};
    const Recording& before = *comparison.before.recording;
    const Recording& after = *comparison.after.recording;
    std::vector<std::string> titles{"The whole program"};
    std::map<std::string, std::array<Nanoseconds, 2>> times{
        {titles.front(), {before.program.elapsed, after.program.elapsed}}};
    for (const std::size_t side : {0U, 1U}) {
        for (const TimeShare& part : timeSharesOf(side == 0 ? before : after)) {
            addOnce(titles, part.title);
            times[part.title].at(side) = part.time;
        }
    }
    for (const std::string& title : titles) {
        const auto& [then, now] = times[title];
        TimeCell difference = timeCell(now - then);
        difference.text.insert(0, now > then ? "+" : "");
        table.rows.push_back({{{title}, timeCell(then), timeCell(now), difference}});
    }
    return table;
}

} // namespace

RecordingComparison compareRecordings(NamedRecording before, NamedRecording after) {
    RecordingComparison comparison{std::move(before), std::move(after)};
    std::map<std::string, std::array<KernelEntries, 2>> byName;
    for (const RecordedKernel& kernel : comparison.before.recording->kernels)
        byName[kernel.name][0].add(kernel);
    for (const RecordedKernel& kernel : comparison.after.recording->kernels)
        byName[kernel.name][1].add(kernel);
    for (const auto& [name, sides] : byName)
        comparison.kernels.push_back(changeOfKernel(name, sides[0], sides[1]));
    const auto weight = [](const KernelChange& change) {
        return std::chrono::abs(change.after.total - change.before.total);
    };
    std::stable_sort(
        comparison.kernels.begin(), comparison.kernels.end(),
        [&](const KernelChange& one, const KernelChange& other) { return weight(one) > weight(other); });
    comparison.answer = answerOnChanges(comparison);
    comparison.cautions = cautionsOnRecordings(comparison);
    return comparison;
}

std::string_view trendName(KernelTrend trend) {
    constexpr auto names = std::to_array<std::string_view>(
        {"faster", "slower", "same", "unclear", "other-work", "only-before", "only-after"});
    return names.at(static_cast<std::size_t>(trend));
}

std::vector<TimeTable> tablesOf(const RecordingComparison& comparison) {
    return {changedKernelsTable(comparison), changedTotalsTable(comparison)};
}

} // namespace clgauge

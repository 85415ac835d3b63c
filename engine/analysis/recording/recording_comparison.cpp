#include "analysis/recording/recording_comparison.h"

#include "analysis/recording/recording_answer.h"
#include "text/figures.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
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
            side.median = kernel.median;
            side.localSizes = sizesOf(kernel, &LaunchShape::local);
        }
        side.launches += kernel.launches;
        side.total += kernel.total;
        for (const LaunchShape& shape : kernel.shapes)
            globalSizes.insert(shape.global);
    }
};

bool isClearlyShorter(const RecordedKernel& one, const RecordedKernel& other) {
    // Launches of several sizes spread widely, so there it takes a large shift of all their quartiles.
    const auto farShorter = [&](Nanoseconds RecordedKernel::*time) {
        return shareOf(other.*time, one.*time) >= 1.25;
    };
    return one.upperQuartile < other.lowerQuartile ||
           (farShorter(&RecordedKernel::lowerQuartile) && farShorter(&RecordedKernel::median) &&
            farShorter(&RecordedKernel::upperQuartile));
}

KernelChange changeOfKernel(const std::string& name, const KernelEntries& before,
                            const KernelEntries& after) {
    KernelChange change{name, before.side, after.side, std::nullopt, KernelTrend::Unclear};
    if (before.main == nullptr || after.main == nullptr) {
        change.trend = before.main != nullptr ? KernelTrend::OnlyBefore : KernelTrend::OnlyAfter;
        return change;
    }
    if (before.side.median <= Nanoseconds{} || after.side.median <= Nanoseconds{})
        return change;
    const double speedup = shareOf(before.side.median, after.side.median);
    change.speedup = speedup;
    constexpr std::uint64_t fewestLaunches = 5;
    constexpr double negligible = 1.05;
    if (before.globalSizes != after.globalSizes)
        change.trend = KernelTrend::OtherWork;
    else if (speedup < negligible && 1 / speedup < negligible)
        change.trend = KernelTrend::Same;
    else if (std::min(before.main->launches - before.main->untimed,
                      after.main->launches - after.main->untimed) < fewestLaunches)
        change.trend = KernelTrend::Unclear;
    else if (isClearlyShorter(*after.main, *before.main))
        change.trend = KernelTrend::Faster;
    else if (isClearlyShorter(*before.main, *after.main))
        change.trend = KernelTrend::Slower;
    return change;
}

std::string wordsForTrend(const KernelChange& change) {
    const double speedup = change.speedup.value_or(1);
    const std::string ratio =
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
    return change.speedup ? "unclear: " + ratio : "not timed";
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
            formatDuration(clear.front()->after.median), formatDuration(clear.front()->before.median),
            clear.size() > 1 ? ", and " + formatTimes(clear.size() - 1, "other kernel") + " changed too"
                             : "");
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
    TimeTable table{
        "kernels",
        "Kernels",
        comparison.kernels.empty()
            ? "There is no kernel to show."
            : "Before and After are the medians of one launch. Each recording is one run, so to see how far "
              "runs differ by themselves, compare two of the same.",
        {{"Kernel"},
         {"Before", "The median launch in " + comparison.before.label, true},
         {"After", "The median launch in " + comparison.after.label, true},
         {"Change", "It is unclear with fewer than five launches, or where their spreads overlap."},
         {"Total", "The time of all its launches.", true},
         {"Launches", "", true},
         {"Local size", "", false, true}}};
    const auto fromTo = [](const std::string& before, const std::string& after) {
        return before == after || before.empty() || after.empty() ? std::max(before, after)
                                                                  : before + " → " + after;
    };
    for (const KernelChange& change : comparison.kernels) {
        const auto medianOf = [](const KernelSide& side) {
            return side.median > Nanoseconds{} ? timeCell(side.median) : TimeCell{};
        };
        const auto totalOf = [](const KernelSide& side) {
            return side.launches > 0 ? formatDuration(side.total) : "";
        };
        const auto launchesOf = [](const KernelSide& side) {
            return side.launches > 0 ? countCell(side.launches).text : "";
        };
        table.rows.push_back({{{change.name},
                               medianOf(change.before),
                               medianOf(change.after),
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

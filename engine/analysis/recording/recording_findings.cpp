#include "analysis/recording/recording_findings.h"

#include "analysis/recording/recording_answer.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/strings.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace clgauge {
namespace {

/// Fewer are not a habit.
constexpr std::uint64_t fewestOfAHabit = 10;

double itemsAsReal(const LocalSize& size) {
    double items = 1;
    for (const std::size_t extent : size)
        items *= static_cast<double>(extent);
    return items;
}

/// Where the driver chose the size, the most that there can be.
double groupsOfShape(const LaunchShape& shape) {
    double groups = 1;
    for (std::size_t axis = 0; axis < shape.global.size(); ++axis)
        groups *= std::ceil(static_cast<double>(shape.global[axis]) /
                            static_cast<double>(axis < shape.local.size() ? shape.local[axis] : 1));
    return groups;
}

/// The launches of a kernel whose shape meets a condition.
struct ShapeSelection {
    const LaunchShape* costliest = nullptr;
    std::uint64_t launches = 0;
    Nanoseconds total{};

    ShapeSelection(const RecordedKernel& kernel, const auto& condition) {
        for (const LaunchShape* shape : allWhere(kernel.shapes, condition)) {
            costliest = costliest ? costliest : shape;
            launches += shape->launches;
            total += shape->total;
        }
    }
};

std::string sentenceOnMode(const std::optional<BestMode>& best, std::string_view work) {
    if (!best)
        return {};
    if (best->mode == QueueMode::inOrder())
        return fmt::format(" In this device's benchmarks, no other queue mode was faster for {}.", work);
    return fmt::format(" In this device's benchmarks, {} ran {}× as fast{}.", work, formatRatio(best->gain),
                       formatModeClause(best->mode));
}

class CostFinder {
public:
    CostFinder(const Recording& recording, const ProgramHabits& habits, const FigureSource& figures)
        : recording_(recording), habits_(habits), figures_(figures) {}

    std::vector<RecordingFinding> find() {
        // Where many commands lack a time, the device was not as idle as it seems.
        const bool idleIsKnown =
            20 * (habits_.failed + habits_.untimed + habits_.unfinished) <= commandsIn(recording_);
        const Nanoseconds rebuilding = repeatedBuilds();
        for (const RecordedTransfer& transfer : recording_.transfers)
            pageableCopies(transfer);
        constexpr std::size_t mostKernels = 5;
        for (std::size_t index = 0; index < std::min(recording_.kernels.size(), mostKernels); ++index) {
            partialWaves(recording_.kernels[index]);
            if (idleIsKnown)
                fewGroups(recording_.kernels[index]);
        }
        if (idleIsKnown) {
            waits();
            slowBuilds(rebuilding);
            firstLaunches();
            allocations();
            smallCopies();
            for (std::uint32_t device = 0; device < recording_.devices.size(); ++device)
                copiesInTurn(device);
        }
        std::stable_sort(found_.begin(), found_.end(),
                         [](const auto& one, const auto& other) { return one.cost > other.cost; });
        return std::move(found_);
    }

private:
    /// Beside the time in which commands ran, so that a slow start does not hide what a longer run would
    /// show.
    bool matters(Nanoseconds cost) const { return shareOf(cost, habits_.span) >= 0.02; }
    double ofProgram(Nanoseconds cost) const { return shareOf(cost, recording_.program.elapsed); }

    std::string priced(Nanoseconds cost) const {
        return fmt::format("{} ({} of the program's time)", formatDuration(cost),
                           formatPercent(ofProgram(cost)));
    }

    void add(const char* kind, Nanoseconds cost, std::string message, std::string advice,
             std::string kernel = {}) {
        found_.push_back({kind, ofProgram(cost) >= 0.1 ? Severity::Warning : Severity::Note,
                          std::move(message), std::move(advice), cost, std::move(kernel)});
    }

    void waits() {
        std::uint64_t launches = 0;
        for (const RecordedKernel& kernel : recording_.kernels)
            launches += kernel.launches;
        const std::uint64_t lone = habits_.waitsAfterOneLaunch;
        if (lone < fewestOfAHabit || 4 * lone < launches || !matters(habits_.idleAfterOneLaunch))
            return;
        std::string advice = "Enqueue several launches, and wait only when the host needs a result.";
        const KnownFigures& known =
            figures_(std::ranges::max_element(recording_.kernels, {}, &RecordedKernel::launches)->device);
        if (known.roundTrip)
            advice += fmt::format(" In this device's benchmarks, an empty launch takes {} with a wait{}.",
                                  formatFigure(*known.roundTrip, "us"),
                                  known.batched ? fmt::format(", and {} in a batch of {}",
                                                              formatFigure(known.batched->microseconds, "us"),
                                                              known.batched->batch)
                                                : "");
        add("wait-after-launch", habits_.idleAfterOneLaunch,
            fmt::format("The host waits after {} {}. In those waits, the device stood idle for {}.",
                        lone == launches ? "every one of" : withThousands(std::to_string(lone)) + " of",
                        formatTimes(launches, "launch"), priced(habits_.idleAfterOneLaunch)),
            advice);
    }

    /// Gives the time of the repeats.
    Nanoseconds repeatedBuilds() {
        const auto repeated = allWhere(
            recording_.builds, [](const RecordedBuild& build) { return build.count > 1 && !build.various; });
        Nanoseconds again{};
        std::uint64_t count = 0;
        for (const RecordedBuild* build : repeated) {
            again += build->total - build->first;
            count += build->count;
        }
        if (!repeated.empty() && (matters(again) || ofProgram(again) >= 0.01)) {
            const std::vector<std::string>& kernels = repeated.front()->kernels;
            const std::string subject = repeated.size() > 1 ? fmt::format("{} programs were", repeated.size())
                                        : kernels.empty()   ? "One program was"
                                                            : "The program of " + kernels.front() + " was";
            add("repeated-build", again,
                fmt::format("{} built {}{}, from the same code and options. The repeats took {}.", subject,
                            formatTimes(count, "time"), repeated.size() > 1 ? " in all" : "",
                            recording_.idle.building >= again ? priced(again) : formatDuration(again)),
                "Build each program once, and keep it.");
        }
        return again;
    }

    void slowBuilds(Nanoseconds again) {
        const Nanoseconds once = recording_.idle.building - again;
        if (ofProgram(once) >= 0.1 && once >= std::chrono::milliseconds(100))
            add("slow-build", once,
                fmt::format("The device stood idle for {} while programs were built{}.", priced(once),
                            again == Nanoseconds{} ? "" : " for the first time"),
                !recording_.builds.front().fromBinary
                    ? "Record again, since many drivers keep what they have built. If it stays, save "
                      "CL_PROGRAM_BINARIES, or build on another thread."
                    : "Build only the programs that are used, or build on another thread.");
    }

    void firstLaunches() {
        const Nanoseconds cost = recording_.idle.firstLaunches;
        if (ofProgram(cost) >= 0.05 && cost >= std::chrono::milliseconds(10))
            add("slow-first-launch", cost,
                fmt::format("The device stood idle for {} while kernels' first launches got under way.",
                            priced(cost)),
                "Some drivers finish compiling then, and again for each new size. Record again to see "
                "whether "
                "this one keeps the result.");
    }

    void allocations() {
        constexpr std::uint64_t fewest = 100;
        if (habits_.allocations >= fewest && matters(habits_.idleInAllocations))
            add("many-allocations", habits_.idleInAllocations,
                fmt::format("The device stood idle for {} while {} buffers and images were made.",
                            priced(habits_.idleInAllocations),
                            withThousands(std::to_string(habits_.allocations))),
                "Keep them, and use them again.");
    }

    void smallCopies() {
        CommandTally copies;
        for (const RecordedTransfer& transfer : recording_.transfers) {
            copies.count += transfer.smallOnes.count;
            copies.bytes += transfer.smallOnes.bytes;
            copies.total += transfer.smallOnes.total;
        }
        const Nanoseconds cost = copies.total + habits_.idleInSmallCopies;
        if (copies.count >= 2 * fewestOfAHabit && matters(cost))
            add("small-copies", cost,
                fmt::format(
                    "{} small copies, of {} on average, took {} to move {}. Of that, the device stood "
                    "idle for {} in their calls.",
                    withThousands(std::to_string(copies.count)), formatBytes(copies.bytes / copies.count),
                    priced(cost), formatBytes(copies.bytes), formatDuration(habits_.idleInSmallCopies)),
                "Join them into fewer copies, or pass a few values as a kernel's arguments.");
    }

    void pageableCopies(const RecordedTransfer& transfer) {
        const CommandTally& copies = transfer.pageable;
        if (copies.count == 0 || recording_.devices[transfer.device].sharesHostMemory ||
            !matters(copies.total))
            return;
        std::string advice = "Copy through a mapped buffer that was made with CL_MEM_ALLOC_HOST_PTR.";
        if (const std::map<double, double>& pinned = figures_(transfer.device).pinned; !pinned.empty()) {
            // Larger copies are faster, so the next smaller size promises no more than these can reach.
            auto nearest =
                pinned.upper_bound(static_cast<double>(copies.bytes) / static_cast<double>(copies.count));
            nearest = nearest == pinned.begin() ? nearest : std::prev(nearest);
            constexpr double worthwhile = 1.2;
            if (nearest->second < worthwhile * rateOf(copies))
                return;
            advice += fmt::format(" In this device's benchmarks, such pinned copies of {} reach {}.",
                                  formatBytes(static_cast<std::uint64_t>(nearest->first)),
                                  formatFigure(nearest->second, "GB/s"));
        }
        add("pageable-copies", copies.total,
            fmt::format("{} {} pageable memory, of {}{}, took {}, at {}.",
                        formatTimes(copies.count, lowerCase(titleOf(transfer.kind))),
                        transfer.kind == RecordedKind::Upload ? "from" : "to",
                        formatBytes(copies.bytes / copies.count), copies.count > 1 ? " on average" : "",
                        priced(copies.total), formatFigure(rateOf(copies), "GB/s")),
            advice);
    }

    struct DeviceWork {
        Nanoseconds kernels{};
        Nanoseconds copies{}; ///< To and from the host, and not small.
        bool inTurn = false;  ///< Hardly any two commands ran at once.
    };

    DeviceWork workOn(std::uint32_t device) const {
        DeviceWork work;
        Nanoseconds others{};
        for (const RecordedKernel& kernel : recording_.kernels)
            work.kernels += kernel.device == device ? kernel.total : Nanoseconds{};
        for (const RecordedTransfer& transfer : recording_.transfers) {
            if (transfer.device != device)
                continue;
            others += transfer.all.total;
            if (transfer.kind == RecordedKind::Upload || transfer.kind == RecordedKind::Download)
                work.copies += transfer.all.total - transfer.smallOnes.total;
        }
        work.inTurn = shareOf(work.kernels + others, recording_.devices[device].busy) < 1.02;
        return work;
    }

    void copiesInTurn(std::uint32_t index) {
        const RecordedDevice& device = recording_.devices[index];
        const DeviceWork work = workOn(index);
        const Nanoseconds shorter = std::min(work.kernels, work.copies);
        if (device.sharesHostMemory || device.commands < fewestOfAHabit || !work.inTurn ||
            shareOf(shorter, habits_.span) < 0.15)
            return;
        const std::optional<BestMode>& best = figures_(index).pipeline;
        if (!best || best->mode != QueueMode::inOrder())
            add("no-overlap", shorter,
                fmt::format(
                    "Copies ({}) and kernels ({}) take turns. Side by side, they could hide up to {}.",
                    formatDuration(work.copies), formatDuration(work.kernels), priced(shorter)),
                "Where pieces of the work are independent, give them to several queues, from pinned memory." +
                    sentenceOnMode(best, "such a pipeline"));
    }

    void partialWaves(const RecordedKernel& kernel) {
        if (kernel.preferredMultiple < 2)
            return;
        const auto wave = static_cast<double>(kernel.preferredMultiple);
        const auto filled = [wave](const LaunchShape& shape) {
            return itemsAsReal(shape.local) / (wave * std::ceil(itemsAsReal(shape.local) / wave));
        };
        const ShapeSelection chosen(kernel, [&](const LaunchShape& shape) {
            return !shape.local.empty() && itemsAsReal(shape.global) >= wave && filled(shape) < 0.85;
        });
        if (chosen.costliest != nullptr && shareOf(chosen.total, recording_.busy) >= 0.02)
            add("partial-wave", chosen.total,
                fmt::format(
                    "The local size {} of {} fills only {} of its waves, which hold {} work-items here. "
                    "{} at such a size took {}.",
                    toString(chosen.costliest->local), kernel.name, formatPercent(filled(*chosen.costliest)),
                    kernel.preferredMultiple, formatTimes(chosen.launches, "launch"), priced(chosen.total)),
                fmt::format("Capture a launch and tune it, to see what a multiple of {} gains.",
                            kernel.preferredMultiple),
                kernel.name);
    }

    void fewGroups(const RecordedKernel& kernel) {
        const std::uint32_t units = recording_.devices[kernel.device].computeUnits;
        const ShapeSelection chosen(
            kernel, [units](const LaunchShape& shape) { return 4 * groupsOfShape(shape) <= units; });
        if (chosen.costliest == nullptr || shareOf(chosen.total, habits_.span) < 0.1 ||
            !workOn(kernel.device).inTurn)
            return;
        add("few-work-groups", chosen.total,
            fmt::format(
                "{} runs alone, with {}{} for {} compute units. {} with so few took {}.", kernel.name,
                chosen.costliest->local.empty() && groupsOfShape(*chosen.costliest) > 1 ? "at most " : "",
                formatTimes(static_cast<std::uint64_t>(groupsOfShape(*chosen.costliest)), "work-group"),
                units, formatTimes(chosen.launches, "launch"), priced(chosen.total)),
            "Give each launch more work-groups, or put independent launches on several queues." +
                sentenceOnMode(figures_(kernel.device).overlap, "small independent kernels"),
            kernel.name);
    }

    const Recording& recording_;
    const ProgramHabits& habits_;
    const FigureSource& figures_;
    std::vector<RecordingFinding> found_;
};

} // namespace

std::vector<RecordingFinding> findingsOf(const Recording& recording, const ProgramHabits& habits,
                                         const FigureSource& figures) {
    std::vector<RecordingFinding> findings;
    constexpr const char* consequence =
        "Such commands are counted, but any time that they ran shows as idle.";
    if (habits.failed > 0)
        findings.push_back({"commands-failed", Severity::Error,
                            formatTimes(habits.failed, "command") + " failed on the device.", consequence});
    if (habits.untimed > 0)
        findings.push_back(
            {"commands-untimed", Severity::Warning,
             "The driver gave no usable timestamps for " + formatTimes(habits.untimed, "command") + ".",
             consequence});
    if (habits.unfinished > 0)
        findings.push_back({"commands-unfinished", Severity::Note,
                            "The program ended before " + formatTimes(habits.unfinished, "command") +
                                " had been seen to finish.",
                            consequence});
    for (RecordingFinding& finding : CostFinder(recording, habits, figures).find())
        findings.push_back(std::move(finding));
    return findings;
}

} // namespace clgauge

#include "supervisor/device_peaks.h"

#include "analysis/results/kernel_bound.h"
#include "rules/trust.h"
#include "store/history.h"
#include "system/files/utf8_path.h"
#include "system/system_text.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <algorithm>
#include <optional>

namespace clgauge {
namespace {

class PeakSearch {
public:
    explicit PeakSearch(Run& run) : run_(run), sources_(roofSourcesOf(run)) {
        for (const Device& device : run.devices) {
            if (const Result* winner = winnerOn(run, device))
                wanted_.push_back({&device, winner, std::vector<std::optional<DevicePeak>>(sources_.size())});
        }
    }

    bool done() const { return std::ranges::none_of(wanted_, &Wanted::lacksAny); }

    bool mayHelp(const RunSummary& summary) const {
        return std::ranges::any_of(wanted_, [&](const Wanted& wanted) {
            return wanted.lacksAny() &&
                   std::ranges::count(summary.devices, wanted.device->id, &DeviceLabel::id) > 0;
        });
    }

    /// A figure that others held down is taken only as the last resort, and then never by a later run.
    void takeFrom(const Run& other, bool lastResort) {
        for (Wanted& wanted : wanted_) {
            const Device* device = findDevice(other, wanted.device->id);
            if (!device || textOf(device->properties, "CL_DRIVER_VERSION") !=
                               textOf(wanted.device->properties, "CL_DRIVER_VERSION"))
                continue;
            for (std::size_t index = 0; index < sources_.size(); ++index) {
                if (!wanted.peaks[index])
                    wanted.peaks[index] =
                        bestPeakIn(other, *device, *wanted.winner, sources_[index], lastResort);
            }
        }
    }

    void measureTheRest(Supervisor& supervisor, const Observer& observer) {
        Run scratch = run_;
        scratch.results.clear();
        scratch.benchmarks.clear();
        Plan plan;
        for (const Wanted& wanted : wanted_) {
            for (std::size_t index = 0; index < sources_.size(); ++index) {
                if (wanted.peaks[index])
                    continue;
                // A benchmark that is named measures its curves too, and the quick suite does not.
                Benchmark benchmark = *sources_[index].benchmarks.front();
                benchmark.suite = Suite::Quick;
                addOnce(scratch.benchmarks, benchmark);
                addOnce(plan.devices, wanted.device->id);
            }
        }
        supervisor.measure(scratch, plan, [&](const Run& /*peaks*/, Progress progress) {
            progress.partial.clear();
            if (observer)
                observer(run_, progress);
        });
        scratch.environment.started = run_.environment.started;
        takeFrom(scratch, true);
    }

    void store() {
        for (const Wanted& wanted : wanted_) {
            for (const std::optional<DevicePeak>& peak : wanted.peaks) {
                if (peak)
                    run_.plan->kernel->peaks[wanted.device->id].push_back(*peak);
            }
        }
    }

private:
    struct Wanted {
        const Device* device;
        const Result* winner;
        std::vector<std::optional<DevicePeak>> peaks; ///< One for each source.

        bool lacksAny() const { return contains(peaks, std::nullopt); }
    };

    static bool standsForPeak(const Result& result, const Result& winner, bool lastResort) {
        const bool tuned = result.localSizeChoice != LocalSizeChoice::Fixed;
        return result.headline && isSound(result) && result.queue == QueueMode::inOrder() && tuned &&
               result.conditions.coresAllowed == winner.conditions.coresAllowed &&
               (lastResort || (!hasMark(result, Mark::Busy) && !hasMark(result, Mark::ReducedSize)));
    }

    static std::optional<DevicePeak> bestPeakIn(const Run& run, const Device& device, const Result& winner,
                                                const RoofSource& source, bool lastResort) {
        std::vector<DevicePeak> peaks;
        for (const Result& result : run.results) {
            if (result.device == device.id && standsForPeak(result, winner, lastResort))
                peaks.push_back({result.benchmark, *result.value,
                                 hasMark(result, Mark::Busy) ? "" : run.environment.started});
        }
        // Each run of a kernel hands its peaks on, so the newest usually has them all.
        const Result* earlier = winnerOn(run, device);
        if (earlier && earlier->conditions.coresAllowed == winner.conditions.coresAllowed &&
            run.plan->kernel->peaks.contains(device.id)) {
            for (const DevicePeak& peak : run.plan->kernel->peaks.at(device.id)) {
                if (!peak.started.empty())
                    peaks.push_back(peak);
            }
        }
        std::erase_if(peaks, [&](const DevicePeak& peak) {
            const Benchmark* then = findBenchmark(run, peak.benchmark);
            return !then || std::ranges::none_of(source.benchmarks, [&](const Benchmark* now) {
                return now->id == then->id && now->revision == then->revision;
            });
        });
        return peaks.empty() ? std::nullopt : std::optional(std::ranges::max(peaks, {}, &DevicePeak::value));
    }

    Run& run_;
    std::vector<RoofSource> sources_;
    std::vector<Wanted> wanted_;
};

void takeFromHistory(PeakSearch& search, const std::filesystem::path& folder) {
    // Past these, measuring is quicker than reading on.
    constexpr std::size_t mostRuns = 40;
    constexpr std::uint64_t mostBytes = 64 << 20;
    History history(folder);
    history.scan();
    const std::vector<HistoryEntry> entries = history.entries();
    std::size_t runs = 0;
    std::uint64_t bytes = 0;
    for (auto entry = entries.rbegin(); entry != entries.rend() && runs < mostRuns && !search.done();
         ++entry) {
        if (entry->journal || bytes + entry->stamp.size > mostBytes ||
            (entry->state == HistoryEntry::State::Ready && !search.mayHelp(entry->summary)))
            continue;
        ++runs;
        bytes += entry->stamp.size;
        try {
            search.takeFrom(readFromHistory(folder / pathFromUtf8(entry->key)), false);
        } catch (const InputError&) {
            // "clgauge history" tells of a damaged run.
        }
    }
}

} // namespace

void addDevicePeaks(Supervisor& supervisor, Run& run, const std::filesystem::path& history,
                    const Observer& observer) {
    PeakSearch search(run);
    search.takeFrom(run, false);
    try {
        if (!search.done() && !history.empty())
            takeFromHistory(search, history);
    } catch (const InputError&) {
        // A folder that cannot be listed is as good as an empty one.
    }
    if (!search.done() && !supervisor.stopped() && systemVariable("CLGAUGE_MEASURE_PEAKS") != "0")
        search.measureTheRest(supervisor, observer);
    search.store();
}

} // namespace clgauge

#include "store/earlier_figures.h"

#include "store/history.h"
#include "text/input_error.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

namespace clgauge {
namespace {

constexpr std::size_t mostEarlierRuns = 50;
// Runs that no cache knows yet must not hold up the start. The next run goes on where this one stopped.
constexpr std::uint64_t mostBytesRead = 32 << 20;

/// The latest first.
std::vector<HistoryEntry> summarisedRuns(const std::filesystem::path& folder) {
    History history(folder);
    try {
        history.scan();
    } catch (const InputError&) {
        return {};
    }
    history.readLatest(mostBytesRead);
    std::vector<HistoryEntry> entries = history.entries();
    std::erase_if(entries,
                  [](const HistoryEntry& entry) { return entry.state != HistoryEntry::State::Ready; });
    std::ranges::stable_sort(entries, std::greater(), [](const HistoryEntry& entry) -> const std::string& {
        return entry.summary.started;
    });
    return entries;
}

} // namespace

std::vector<EarlierFigure> earlierFigures(const Run& planned, const std::filesystem::path& history) {
    std::map<std::string, DeviceLabel> devices;
    for (const DeviceLabel& device : summarise(planned).devices)
        devices[device.id] = device;
    std::map<std::pair<std::string, std::string>, std::vector<double>> values;
    for (const HistoryEntry& entry : summarisedRuns(history)) {
        for (const DeviceLabel& then : entry.summary.devices) {
            // An id can be no more than a slot, and a driver can be told to use fewer units.
            const auto now = devices.find(then.id);
            if (now == devices.end() || now->second.name != then.name ||
                now->second.computeUnits != then.computeUnits)
                continue;
            for (const KeptFigure& figure : then.figures) {
                const Benchmark* benchmark = findBenchmark(planned, figure.benchmark);
                // A sustained figure depends on how long it was sustained.
                if (!benchmark || benchmark->revision != figure.revision ||
                    benchmark->traits.role == Role::Sustained)
                    continue;
                if (std::vector<double>& kept = values[{then.id, figure.benchmark}];
                    kept.size() < mostEarlierRuns)
                    kept.push_back(figure.value);
            }
        }
    }
    std::vector<EarlierFigure> figures;
    for (auto& [key, kept] : values) {
        std::ranges::sort(kept, std::greater());
        figures.push_back({key.first, key.second, kept[(kept.size() + 1) / 4], kept.size()});
    }
    return figures;
}

} // namespace clgauge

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

} // namespace

std::vector<RunSummary> pastRuns(const std::filesystem::path& history) {
    if (history.empty())
        return {};
    History folder(history);
    try {
        folder.scan();
    } catch (const InputError&) {
        return {};
    }
    folder.readLatest(mostBytesRead);
    std::vector<RunSummary> runs;
    for (HistoryEntry& entry : folder.entries()) {
        if (entry.state == HistoryEntry::State::Ready)
            runs.push_back(std::move(entry.summary));
    }
    std::ranges::stable_sort(runs, std::greater(), &RunSummary::started);
    return runs;
}

std::vector<EarlierFigure> earlierFigures(const Run& planned, const std::filesystem::path& history) {
    std::map<std::string, DeviceLabel> devices;
    for (const DeviceLabel& device : summarise(planned).devices)
        devices[device.id] = device;
    std::map<std::pair<std::string, std::string>, std::vector<double>> values;
    for (const RunSummary& past : pastRuns(history)) {
        for (const DeviceLabel& then : past.devices) {
            const auto now = devices.find(then.id);
            if (now == devices.end() || !isSameDevice(now->second, then))
                continue;
            for (const KeptFigure& figure : then.figures) {
                const Benchmark* benchmark = findBenchmark(planned, figure.benchmark);
                // A sustained figure depends on how long it was sustained.
                if (!benchmark || benchmark->revision != figure.revision ||
                    benchmark->traits.role == Role::Sustained ||
                    !isYardstick(planned, asResult(figure, then.id)))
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

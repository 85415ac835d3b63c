#include "supervisor/recording/history_figures.h"

#include "model/device_name.h"
#include "store/history.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <algorithm>
#include <cstdint>

namespace clgauge {

KnownFigures figuresFromHistory(const RecordedDevice& device, const std::filesystem::path& history) {
    // A large history must not hold up the answer.
    constexpr std::uint64_t mostBytes = 16 << 20;
    KnownFigures figures;
    if (history.empty())
        return figures;
    try {
        History runs(history);
        runs.scan();
        runs.readLatest(mostBytes);
        const std::vector<HistoryEntry> entries = runs.entries();
        std::uint64_t bytes = 0;
        for (auto entry = entries.rbegin(); entry != entries.rend() && !figures.complete(); ++entry) {
            const std::vector<DeviceLabel>& labels = entry->summary.devices;
            const auto label = std::find_if(labels.begin(), labels.end(), [&](const DeviceLabel& then) {
                return then.host.empty() && trimmed(then.platform) == trimmed(device.platform) &&
                       trimmed(then.driverVersion) == trimmed(device.driverVersion) &&
                       then.computeUnits == device.computeUnits;
            });
            if (entry->state != HistoryEntry::State::Ready || label == labels.end() ||
                bytes + entry->stamp.size > mostBytes)
                continue;
            bytes += entry->stamp.size;
            const Run run = readFromHistory(history / entry->key);
            // The label has the name that a card is sold under, which need not be the driver's.
            for (const Device& measured : run.devices) {
                if (measured.host.empty() && platformOf(run, measured).name == label->platform &&
                    trimmed(reportedName(measured.properties)) == trimmed(device.name))
                    figures.addMissing(run, measured);
            }
        }
    } catch (const InputError&) {
        // The findings stand without these figures.
    }
    return figures;
}

} // namespace clgauge

#include "analysis/health/glance.h"

#include "analysis/health/device_verdicts.h"
#include "analysis/sheets/device_sheet.h"
#include "model/names.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <map>
#include <set>

namespace clgauge {
namespace {

std::string casesTally(const ResultsTable& table, std::size_t column) {
    std::map<Status, std::size_t> counts;
    std::size_t notRun = 0;
    for (const FigureRow& row : table.rows) {
        const Result* result = row.cells[column].result;
        ++(result ? counts[result->status] : notRun);
    }
    if (counts[Status::Ok] == table.rows.size())
        return {};
    std::string tally =
        fmt::format("{} of {} measured", counts[Status::Ok], formatCount(table.rows.size(), "case"));
    for (const auto& [status, count] : counts) {
        if (status != Status::Ok)
            tally += fmt::format(", {} {}", count, status == Status::Timeout ? "timed out" : nameOf(status));
    }
    return tally + (notRun > 0 ? fmt::format(", {} not run.", notRun) : ".");
}

std::string someFigures(std::size_t some, std::size_t all) {
    if (some < all)
        return fmt::format("{} of the {} figures", some, all);
    return all == 1 ? "the figure" : all == 2 ? "both figures" : fmt::format("all {} figures", all);
}

} // namespace

std::optional<Disturbance> disturbanceOf(const Run& run) {
    std::size_t figures = 0;
    std::size_t busy = 0;
    std::size_t noisy = 0;
    std::set<std::string> measured;
    std::set<std::string> shared;
    for (const Result& result : run.results) {
        if (!result.headline || !result.value || result.memory)
            continue;
        ++figures;
        measured.insert(result.device);
        noisy += hasMark(result, Mark::Noisy) ? 1 : 0;
        if (hasMark(result, Mark::Busy)) {
            ++busy;
            shared.insert(result.device);
        }
    }
    if (busy > 0) {
        const Device* only = shared.size() == 1 ? findDevice(run, *shared.begin()) : nullptr;
        return Disturbance{
            measured.size() == 1 ? "The device was busy"
            : only               ? deviceTitle(run, *only) + " was busy"
                                 : formatCount(shared.size(), "device") + " were busy",
            fmt::format("Another program spoiled {}. Close it, and run again.", someFigures(busy, figures))};
    }
    if (noisy == 0 || 4 * noisy < figures)
        return std::nullopt;
    return Disturbance{"This run is noisy",
                       fmt::format("The samples of {} did not settle. Close other programs, and run again.",
                                   someFigures(noisy, figures))};
}

std::vector<DeviceGlance> glancesAt(const Run& run, const std::vector<DeviceVerdict>& verdicts) {
    if ((run.plan ? run.plan->devices.size() : verdicts.size()) > mostVerdictsShown)
        return {};
    const ResultsTable table = resultsTable(run);
    std::vector<DeviceGlance> glances;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const Device& device = run.devices[table.columns[column].device];
        const DeviceVerdict* verdict =
            firstWhere(verdicts, [&](const DeviceVerdict& one) { return one.device == device.id; });
        if (!verdict)
            continue;
        DeviceGlance& glance = glances.emplace_back(
            DeviceGlance{&device, deviceSummary(device) + ", " + driverTitle(run, device), *verdict,
                         tilesOf(run, table, column), casesTally(table, column)});
        // Several devices are read down the page, and should fit on it.
        for (Tile& tile : glance.tiles) {
            if (table.columns.size() > 1)
                tile.others.clear();
        }
    }
    return glances;
}

} // namespace clgauge

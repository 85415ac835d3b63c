#include "supervisor/previous_figures.h"

#include "analysis/compare/comparison_judgement.h"
#include "analysis/health/device_verdicts.h"
#include "analysis/results/tile.h"
#include "rules/trust.h"
#include "store/history.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <tuple>

namespace clgauge {
namespace {

constexpr std::size_t mostRunsReread = 5;
constexpr std::uint64_t largestRunReread = 16 << 20;

std::vector<HistoryEntry> latestFirst(const std::filesystem::path& folder) {
    History history(folder);
    try {
        history.scan();
    } catch (const InputError&) {
        return {};
    }
    history.readLatest(largestRunReread);
    std::vector<HistoryEntry> entries = history.entries();
    std::ranges::sort(entries, std::greater(), [](const HistoryEntry& entry) {
        return std::tie(entry.summary.started, entry.stamp.modified);
    });
    return entries;
}

std::vector<const Result*> tiledFigures(const Run& run) {
    std::vector<const Result*> figures;
    const ResultsTable table = resultsTable(run);
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        for (const Tile& tile : tilesOf(run, table, column)) {
            // A user's kernel has a check of its own, against the version that the user names.
            if (standsForDevice(*tile.result) && !isUserKernel(run, tile.row.benchmark))
                figures.push_back(tile.result);
        }
    }
    return figures;
}

bool mayHold(const RunSummary& summary, const std::vector<const Result*>& figures) {
    return std::ranges::any_of(figures, [&](const Result* figure) {
        const DeviceLabel* device =
            firstWhere(summary.devices, [&](const DeviceLabel& one) { return one.id == figure->device; });
        return device && contains(mapped(device->figures, &KeptFigure::benchmark), figure->benchmark);
    });
}

std::optional<PreviousFigure> figureIn(const Run& older, const Run& run, const Result& result) {
    const Device* then = findDevice(older, result.device);
    const Device& now = *findDevice(run, result.device);
    const Result* before = then ? headlineOf(older, *then, {result.benchmark, result.queue}) : nullptr;
    const Benchmark* benchmark = findBenchmark(run, result.benchmark);
    // An id can be no more than a slot, and a local size that the user fixed says nothing of the device.
    if (!before || !benchmark || then->name != now.name || !standsForDevice(*before) ||
        (before->localSize != result.localSize && (before->localSizeChoice == LocalSizeChoice::Fixed ||
                                                   result.localSizeChoice == LocalSizeChoice::Fixed)))
        return std::nullopt;
    FigureCell cell;
    judge(cell, {older, *then, *before}, {run, now, result}, benchmark->lowerIsBetter);
    if (!cell.ratio)
        return std::nullopt;
    return PreviousFigure{result.device, result.benchmark, older.environment.started, *before->value,
                          cell.judgement == Judgement::Faster || cell.judgement == Judgement::Slower};
}

} // namespace

std::vector<PreviousFigure> previousFigures(const Run& run, const std::filesystem::path& history) {
    if (history.empty() || !run.plan || run.plan->devices.size() > mostVerdictsShown)
        return {};
    std::vector<const Result*> wanted = tiledFigures(run);
    if (wanted.empty())
        return {};
    std::vector<PreviousFigure> figures;
    std::size_t read = 0;
    for (const HistoryEntry& entry : latestFirst(history)) {
        if (entry.state != HistoryEntry::State::Ready || entry.summary.started > run.environment.started ||
            entry.stamp.size > largestRunReread || !mayHold(entry.summary, wanted))
            continue;
        if (++read > mostRunsReread)
            break;
        try {
            const Run older = readFromHistory(history / pathFromUtf8(entry.key));
            std::erase_if(wanted, [&](const Result* result) {
                const std::optional<PreviousFigure> figure = figureIn(older, run, *result);
                if (figure)
                    figures.push_back(*figure);
                return figure.has_value();
            });
        } catch (const InputError&) {
            // The history's own list says what is wrong with it.
        }
    }
    return figures;
}

} // namespace clgauge

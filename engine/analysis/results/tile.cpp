#include "analysis/results/tile.h"

#include "kernel/search/old_kernel.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace clgauge {
namespace {

constexpr std::size_t mostTiles = 4;
constexpr std::size_t mostOtherFigures = 3;

void addChange(Tile& tile, const Run& run, bool lowerIsBetter) {
    const Result& result = *tile.result;
    const PreviousFigure* before = firstWhere(run.previous, [&](const PreviousFigure& one) {
        return one.device == result.device && one.benchmark == result.benchmark;
    });
    if (!before || !(before->value > 0) || !(result.value > 0))
        return;
    tile.detail += fmt::format("\nThe last run had {}, on {}", formatFigure(before->value, result.unit),
                               before->started.substr(0, before->started.find('T')));
    if (!before->differs) {
        tile.trend = Judgement::CannotTell;
        tile.change = "No clear change since last run";
        return;
    }
    const double speed = lowerIsBetter ? before->value / *result.value : *result.value / before->value;
    tile.trend = speed > 1 ? Judgement::Faster : Judgement::Slower;
    // As in a comparison: percentages of large changes are easily misread.
    const double factor = std::max(speed, 1 / speed);
    tile.change =
        fmt::format("{} {} than last run",
                    factor >= 1.5 ? formatRatio(factor) + "×"
                                  : formatPercent(speed > 1 ? speed - 1 : lossOf(speed, lowerIsBetter)),
                    speed > 1 ? "faster" : "slower");
}

Tile tileOf(const Run& run, const FigureRow& row, const FigureCell& cell) {
    const Result& result = *cell.result;
    Tile tile{.row = row.key,
              .result = &result,
              .group = row.group,
              .title = row.title,
              .number = cell.figure,
              .spread = cell.spread,
              .remark = cell.note,
              .detail = cell.detail};
    if (!result.value)
        return tile;
    const ScaledUnit scaled = unitFor(*result.value, result.unit);
    tile.number = formatNumber(*result.value * scaled.factor);
    tile.unit = scaled.unit;
    tile.remark = marksInBrief(result);
    tile.doubted = !standsForDevice(result) || hasMark(result, Mark::Noisy);
    tile.reach = shareOfCeiling(run, result);
    addChange(tile, run, row.lowerIsBetter);
    return tile;
}

} // namespace

std::vector<Tile> tilesOf(const Run& run, const ResultsTable& table, std::size_t column) {
    std::map<BenchmarkGroup, std::vector<const FigureRow*>> groups;
    for (const FigureRow& row : table.rows) {
        const Traits traits = traitsOf(run, row.key.benchmark);
        if (row.cells[column].result && traits.role != Role::Integrity &&
            !isOldKernel(run, row.key.benchmark))
            groups[traits.group].push_back(&row);
    }
    // A failure leads its group as the figure would have. Only a skip gives way to the next row.
    const auto rank = [&](const FigureRow* row) {
        const Benchmark* benchmark = findBenchmark(run, row->key.benchmark);
        return std::pair(!row->cells[column].measured() && !row->cells[column].failed(),
                         !benchmark || benchmark->suite != Suite::Quick);
    };
    std::vector<Tile> tiles;
    for (auto& [group, rows] : groups) {
        if (tiles.size() == mostTiles)
            break;
        std::ranges::stable_sort(rows, {}, rank);
        Tile& tile = tiles.emplace_back(tileOf(run, *rows.front(), rows.front()->cells[column]));
        for (std::size_t index = 1; index < std::min(rows.size(), mostOtherFigures + 1); ++index)
            tile.others.emplace_back(rows[index]->title, rows[index]->cells[column].figure);
    }
    return tiles;
}

} // namespace clgauge

#include "report/sections/tuning_section.h"

#include "analysis/tuning/tuning_table.h"
#include "report/sections/tags.h"
#include "text/figures.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

namespace clgauge::doc {
namespace {

std::size_t mostTuningRows(Medium medium) {
    switch (medium) {
    case Medium::Terminal:
    case Medium::Forum:
        return 10;
    case Medium::Paper:
        return 200;
    case Medium::Screen:
        // As many as a browser lays out in a second or two.
        return 20000;
    case Medium::VerboseTerminal:
        break;
    }
    return SIZE_MAX;
}

Table tableOfTuning(const TuningTable& tuning) {
    Table table;
    for (const TuningColumn& column : tuning.columns) {
        if (column.kind != TuningColumn::Kind::Remark)
            table.flushRight.push_back(table.head.size());
        table.head.push_back({.text = words(column.title), .tip = column.tip});
    }
    for (const TuningRow& row : tuning.rows) {
        const Tone tone = row.place == TuningRow::Place::Winner     ? Tone::Strong
                          : row.place == TuningRow::Place::Unusable ? Tone::Faint
                                                                    : Tone::Plain;
        Row& cells = table.rows.emplace_back();
        for (const TuningCell& cell : row.cells)
            cells.push_back(plainCell(cell.text, tone));
    }
    return table;
}

Section tuningPart(const Run& run, const Device& device, const RowKey& row, const SearchOutcome& outcome,
                   Medium medium) {
    constexpr std::size_t mostUnfolded = 24;
    const bool swept = combinationCount(run.plan->kernel->setup) > 1;
    // A terminal has the local sizes of a single program among its conclusions.
    const bool listed = outcome.ranked.size() > 1 && (swept || medium != Medium::Terminal);
    Span title = deviceTag(run, device);
    title.text = (listed ? "Ranking on " : "Winner on ") + title.text + formatModeClause(row.queue);
    Section part{{title}};
    if (listed) {
        const TuningTable tuning = tuningTableOf(run, outcome, mostTuningRows(medium));
        part.folded = medium == Medium::Screen && tuning.rows.size() > mostUnfolded;
        part.addBlock(tableOfTuning(tuning));
        if (const std::size_t rest = outcome.ranked.size() - tuning.rows.size(); rest > 0)
            part.addText(
                fmt::format("{} left out. For all, add {}-o table.csv, here or to \"clgauge report\".",
                            formatCount(rest, "slower row"),
                            medium == Medium::Terminal ? "--verbose or " : ""),
                Tone::Faint);
    }
    if (outcome.winner && outcome.ranked.size() > 1 && isTerminal(medium))
        part.addBlock(Code{textToPaste(run, *outcome.winner)});
    return part;
}

} // namespace

Section tuningSection(const Run& run, Medium medium) {
    Section all;
    if (!run.plan || !run.plan->kernel)
        return all;
    const std::vector<RowKey> rows = measuredRows(run);
    for (const Device* device : measuredDevices(run)) {
        for (const RowKey& row : rows) {
            if (const std::optional<SearchOutcome> outcome = searchOutcomeOf(run, *device, row))
                all.add(tuningPart(run, *device, row, *outcome, medium));
        }
    }
    return all;
}

} // namespace clgauge::doc

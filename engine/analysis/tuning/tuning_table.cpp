#include "analysis/tuning/tuning_table.h"

#include "kernel/expressions/expression.h"
#include "kernel/launch/launch_conditions.h"
#include "kernel/setup/macros.h"
#include "model/names.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace clgauge {
namespace {

TuningCell macroCellOf(const std::string& value) {
    try {
        return {value, evaluate(value)};
    } catch (const InputError&) {
        return {value};
    }
}

TuningRow::Place tuningPlaceOf(const SearchOutcome& outcome, const Result& result) {
    if (!isSound(result))
        return TuningRow::Place::Unusable;
    if (&result == outcome.winner)
        return TuningRow::Place::Winner;
    return contains(outcome.ties, &result) ? TuningRow::Place::Tie : TuningRow::Place::Behind;
}

std::string tuningRemarkOn(const SearchOutcome& outcome, const TuningRow& row) {
    const Result& result = *row.result;
    switch (row.place) {
    case TuningRow::Place::Winner:
        return outcome.ties.empty() ? "best" : "tied";
    case TuningRow::Place::Tie:
        return "tied";
    case TuningRow::Place::Behind:
        return !hasMark(result, Mark::Screened) ? "" : result.samples.size() == 1 ? "dropped" : "screened";
    case TuningRow::Place::Unusable:
        break;
    }
    return result.value ? std::string(doubtAbout(result))
                        : fmt::format("{}: {}", nameOf(result.status), result.reason);
}

} // namespace

bool sortsBefore(const TuningCell& one, const TuningCell& other) {
    return std::forward_as_tuple(!one.number, one.number, one.text) <
           std::forward_as_tuple(!other.number, other.number, other.text);
}

TuningTable tuningTableOf(const Run& run, const SearchOutcome& outcome, std::size_t mostRows) {
    using Kind = TuningColumn::Kind;
    const KernelSetup& setup = run.plan.value().kernel.value().setup;
    const Result& first = *outcome.ranked.front();
    TuningTable table;
    std::map<std::string, TuningCell> macroCells;
    for (const Define& define : setup.defines) {
        if (define.values.size() > 1)
            table.columns.push_back({Kind::Macro, define.name, "The value of this macro."});
        for (const std::string& value : define.values)
            macroCells[value] = macroCellOf(value);
    }
    table.columns.push_back({Kind::Size, "Local size", "The work-items of a group."});
    table.columns.push_back({Kind::Time, "Time", "The median time of one launch."});
    table.columns.push_back({Kind::Slowdown, "Relative", "That time, as a multiple of the first row's."});
    for (const auto& rate : first.rates)
        table.columns.push_back(
            {Kind::Rate, "Rate",
             "The stated work divided by that time, as " + rate.first + " or a multiple."});
    table.columns.push_back({Kind::Launches, "Launches", "How many were timed."});
    table.columns.push_back({Kind::Remark, "Remark",
                             "Tied: not measurably slower than the first. Screened: timed briefly and alone. "
                             "Dropped: hopeless after one launch."});

    for (std::size_t rank = 0; rank < std::min(outcome.ranked.size(), mostRows); ++rank) {
        const Result& result = *outcome.ranked[rank];
        TuningRow& row = table.rows.emplace_back(TuningRow{&result, tuningPlaceOf(outcome, result)});
        const std::vector<Define> macros = combinationOf(setup, combinationNamed(setup, definesOf(result)));
        for (std::size_t macro = 0; macro < macros.size(); ++macro) {
            if (setup.defines[macro].values.size() > 1)
                row.cells.push_back(macroCells.at(macros[macro].values.front()));
        }
        const bool sized = !result.localSize.empty();
        row.cells.push_back(
            {sized || result.value ? toString(result.localSize) : "",
             sized ? std::optional(static_cast<double>(itemsIn(result.localSize))) : std::nullopt});
        row.cells.push_back({result.value ? formatMeasured(result) : "", result.value});
        TuningCell& relative = row.cells.emplace_back();
        if (result.value && first.value > 0)
            relative = {formatRatio(*result.value / *first.value) + "×", *result.value / *first.value};
        for (const auto& [unit, best] : first.rates) {
            const auto rate = result.rates.find(unit);
            row.cells.push_back(rate == result.rates.end()
                                    ? TuningCell{}
                                    : TuningCell{formatFigure(rate->second, unit), rate->second});
        }
        row.cells.push_back(
            {std::to_string(result.samples.size()), static_cast<double>(result.samples.size())});
        row.cells.push_back({tuningRemarkOn(outcome, row)});
    }
    return table;
}

} // namespace clgauge

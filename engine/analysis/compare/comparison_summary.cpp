#include "analysis/compare/comparison_summary.h"

#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace clgauge {
namespace {

using RowsOfAKind = std::vector<const FigureRow*>;

/// "(most in FP32, by 12%)".
std::string changeClause(const RowsOfAKind& rows, std::size_t column) {
    const FigureRow& most = **std::ranges::max_element(
        rows, {}, [&](const FigureRow* row) { return std::abs(std::log(row->cells[column].ratio->value)); });
    return fmt::format("({}{}, by {})", rows.size() > 1 ? "most in " : "", most.title,
                       most.cells[column].change);
}

std::string speedSentence(const Comparison& comparison, std::size_t column) {
    std::map<Judgement, RowsOfAKind> rows;
    std::size_t judged = 0;
    for (const FigureRow& row : comparison.rows) {
        rows[row.cells[column].judgement].push_back(&row);
        judged += row.cells[column].ratio ? 1U : 0U;
    }
    const std::string& own = comparison.columns[column].heading;
    const std::string& baseline = comparison.columns[comparison.columns[column].against].heading;
    if (judged == 0)
        return fmt::format("{} has no figure that can be set against {}.", own, baseline);

    std::vector<std::string> rest;
    if (const std::size_t same = rows[Judgement::Same].size())
        rest.push_back(fmt::format("{} {} the same", same, same == 1 ? "is" : "are"));
    const std::size_t open = rows[Judgement::CannotTell].size();
    if (open > 0)
        rest.push_back(fmt::format("{} {} too noisy to tell", open, open == 1 ? "is" : "are"));

    const bool mostlyFaster = rows[Judgement::Faster].size() > rows[Judgement::Slower].size();
    const RowsOfAKind& most = rows[mostlyFaster ? Judgement::Faster : Judgement::Slower];
    const RowsOfAKind& fewer = rows[mostlyFaster ? Judgement::Slower : Judgement::Faster];
    if (most.empty() && open == 0)
        return fmt::format("{} is the same as {}{}.", own, baseline,
                           !rows[Judgement::NotComparable].empty()
                               ? fmt::format(" in the {} that can be compared", formatCount(judged, "figure"))
                           : judged > 1 ? fmt::format(" in all {} figures", judged)
                                        : "");
    if (most.empty())
        return fmt::format("Cannot tell whether {} differs from {}: of {}, {}.", own, baseline,
                           formatCount(judged, "figure"), formatList(rest));
    std::string sentence =
        fmt::format("{} is {} than {} in {} of {} {}", own, mostlyFaster ? "faster" : "slower", baseline,
                    most.size(), formatCount(judged, "figure"), changeClause(most, column));
    if (!fewer.empty())
        sentence += fmt::format(", and {} in {} {}", mostlyFaster ? "slower" : "faster", fewer.size(),
                                changeClause(fewer, column));
    return sentence + (rest.empty() ? "." : fmt::format("; {}.", formatList(rest)));
}

/// "FP32", "FP32 and FP64", or "7 benchmarks".
std::string namedOrCounted(const std::vector<std::string>& titles) {
    return titles.size() <= 2 ? formatList(titles) : formatCount(titles.size(), "benchmark");
}

/// The rows that have flags, and those flags in brief.
struct Unlike {
    std::vector<std::string> titles;
    std::vector<std::string> reasons;

    void add(const std::string& title, const std::vector<Flag>& flags) {
        if (!flags.empty())
            titles.push_back(title);
        for (const Flag& flag : flags)
            addOnce(reasons, flag.brief);
    }
    /// " FP32 cannot be compared (other revision; other timer)."
    std::string sentence(std::string_view predicate) const {
        return titles.empty()
                   ? ""
                   : fmt::format(" {} {} ({}).", namedOrCounted(titles), predicate, fmt::join(reasons, "; "));
    }
};

} // namespace

std::string summaryOf(const Comparison& comparison, std::size_t column) {
    std::vector<std::string> broken;
    std::string doubts;
    Unlike incomparable;
    Unlike flagged;
    for (const FigureRow& row : comparison.rows) {
        const FigureCell& cell = row.cells[column];
        if (cell.failed())
            broken.push_back(row.title);
        if (cell.result && outputInDoubt(*cell.result))
            doubts += fmt::format(" Do not rely on {}: {}.", row.title, doubtAbout(*cell.result));
        (cell.ratio ? flagged : incomparable).add(row.title, cell.flags);
    }
    std::string summary = speedSentence(comparison, column);
    if (!broken.empty())
        summary += fmt::format(" {} went wrong.", namedOrCounted(broken));
    return summary + doubts + incomparable.sentence("cannot be compared") +
           flagged.sentence(flagged.titles.size() == 1 ? "was measured differently"
                                                       : "were measured differently");
}

} // namespace clgauge

#include "analysis/verdicts/verdict_topics.h"
#include "rules/result_selection.h"
#include "rules/trust.h"
#include "text/figures.h"

#include <fmt/core.h>

namespace clgauge {

std::optional<Verdict> tilingVerdict(const Run& run, const Device& device, const RowKey& row) {
    const std::vector<Curve> curves = curvesOf(run, device, row);
    if (curves.size() != 2 || !curves.front().points.front().result->headline)
        return std::nullopt;
    const Result& best = *curves.front().points.front().result;
    const Result& other = *curves.back().points.front().result;
    if (!isSound(best) || !isSound(other) || *other.value <= 0)
        return std::nullopt;
    return Verdict{.topic = Topic::Caches,
                   .sentence = fmt::format(
                       "The {} kernel runs at {} times the rate of the {} one: {} against {}.",
                       curves.front().kind, formatRatio(*best.value / *other.value), curves.back().kind,
                       formatFigure(*best.value, best.unit), formatFigure(*other.value, other.unit))};
}

} // namespace clgauge

#include "analysis/results/ceiling.h"

#include "rules/peak.h"

#include <array>

namespace clgauge {
namespace {

std::optional<double> shareOfLink(const Run& run, const Result& result) {
    // GB/s of a lane in one direction, after the line code, from PCIe 1.0 on.
    constexpr std::array laneRates{0.25, 0.5, 0.985, 1.969, 3.938, 7.563};
    const Traits traits = traitsOf(run, result.benchmark);
    const std::optional<PcieLink>& link = result.conditions.link;
    if (!result.value || result.unit != "GB/s" || traits.group != BenchmarkGroup::Transfer ||
        traits.limitedBy != Bottleneck::Link || hasMark(result, Mark::NoLink) || !link || link->lanes == 0 ||
        link->generation == 0 || link->generation > laneRates.size())
        return std::nullopt;
    const double directions = traits.role == Role::BothWays ? 2 : 1;
    const double share = *result.value / (laneRates.at(link->generation - 1) * link->lanes * directions);
    // Data that moves faster goes another way, or a hypervisor has made the link up.
    return share <= 1 ? std::optional(share) : std::nullopt;
}

} // namespace

std::optional<CeilingShare> shareOfCeiling(const Run& run, const Result& result) {
    if (const auto peak = shareOfPeak(run, result); peak && peak->standing != PeakStanding::Beyond)
        return CeilingShare{peak->share, "peak"};
    if (const auto link = shareOfLink(run, result))
        return CeilingShare{*link, "link"};
    return std::nullopt;
}

} // namespace clgauge

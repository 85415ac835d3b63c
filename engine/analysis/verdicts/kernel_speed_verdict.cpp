#include "analysis/results/kernel_bound.h"
#include "analysis/verdicts/user_kernel_verdicts.h"
#include "kernel/launch/launch_conditions.h"
#include "rules/occupancy.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

std::string peakFigureOf(const RoofShare& roof) {
    return roof.bound == Bound::Launching ? formatFigure(1e6 / roof.peak->value, "us")
                                          : formatFigure(roof.peak->value, roof.benchmark->unit);
}

std::string boundSentence(const std::string& kernel, const Result& winner, const KernelBound& bound) {
    const RoofShare& roof = bound.roofs.front();
    const double share = roof.share();
    const std::string rate = formatFigure(roof.rate, roof.benchmark->unit);
    if (bound.open)
        return fmt::format(
            "Neither memory nor launching bounds {}: they account for {}{} of its time, which leaves "
            "arithmetic{}. State {} to see how far it is from that bound.",
            kernel, share < 0.001 ? "" : "only ", share < 0.001 ? "under 0.1%" : formatPercent(share),
            winner.rates.contains("GB/s") ? " or waiting" : ", waiting, or reading the same data again",
            winner.rates.contains("GB/s") ? "--flops" : "--flops and --bytes");
    const std::string gain = fmt::format(
        "so it could be at most {}× as fast{}", formatRatio(1 / share),
        share < 0.25
            ? "; this far from every roof, most of its time goes to waiting or to work that is not counted"
            : "");
    if (roof.bound == Bound::Launching)
        return fmt::format("Launching bounds {}: it takes {}, and the host needs {} for any launch, {}.",
                           kernel, formatFigure(*winner.value, winner.unit), peakFigureOf(roof),
                           share < 1 ? gain : "so only more work in each launch gains anything");
    const bool memory = roof.bound == Bound::Memory;
    const std::string distance = share < 1     ? gain
                                 : share < 1.1 ? "so it is at that bound"
                                 : !memory     ? "so it does fewer operations than stated, or cheaper ones"
                                 : roof.stated
                                     ? "so caches serve part of the stated bytes"
                                     : "so its buffers stay in a cache, or it reads only part of them";
    return fmt::format("{} bounds {}: {} {}, which is {} of the device's {}, {}.",
                       memory ? "Memory" : "Arithmetic", kernel,
                       !memory       ? "it does"
                       : roof.stated ? "it moves"
                                     : "to go through its buffers once, it moves",
                       rate, formatPercent(share), peakFigureOf(roof), distance);
}

std::string originOfPeak(const Run& run, const RoofShare& roof) {
    const std::string& started = roof.peak->started;
    return roof.benchmark->id + (started.empty() ? ", measured while others used the device"
                                 : started >= run.environment.started
                                     ? ", measured in this run"
                                     : ", from the history, " + started.substr(0, started.find('T')));
}

void addRoofs(std::vector<std::string>& evidence, const Run& run, const Result& winner,
              const KernelBound& bound) {
    for (const RoofShare& roof : bound.roofs) {
        const std::string own = formatFigure(roof.rate, roof.benchmark->unit);
        const std::string share = formatPercent(roof.share());
        evidence.push_back(
            roof.bound == Bound::Launching
                ? fmt::format("Launching: {} each, {} of the kernel's time ({})", peakFigureOf(roof), share,
                              originOfPeak(run, roof))
                : fmt::format(
                      "{}: {}{}, {} of {} ({})", roof.bound == Bound::Memory ? "Memory" : "Arithmetic", own,
                      roof.stated ? ""
                                  : fmt::format(" if it moves the {} of its inputs and changed outputs once",
                                                formatBytes(static_cast<std::uint64_t>(
                                                    std::clamp(winner.leastBytes, 0.0, 1e18)))),
                      share, peakFigureOf(roof), originOfPeak(run, roof)));
    }
    const RoofShare& memory = *std::ranges::find(bound.roofs, Bound::Memory, &RoofShare::bound);
    const auto arithmetic = std::ranges::find(bound.roofs, Bound::Arithmetic, &RoofShare::bound);
    if (arithmetic != bound.roofs.end() && memory.rate > 0)
        evidence.push_back(fmt::format("On the roofline: {} operations a byte; the roofs meet at {}",
                                       formatNumber(arithmetic->rate / memory.rate),
                                       formatNumber(arithmetic->peak->value / memory.peak->value)));
}

std::string resourcesLine(const KernelLimits& kernel) {
    std::vector<std::string> parts;
    if (kernel.registers)
        parts.push_back(formatCount(*kernel.registers, "register") + " a work-item");
    if (kernel.spillBytes)
        parts.push_back(*kernel.spillBytes > 0 ? formatBytes(*kernel.spillBytes) + " of spills"
                                               : "no spills");
    // NVIDIA's driver gives one byte for none.
    parts.push_back(kernel.localBytes > 1 ? formatBytes(kernel.localBytes) + " of local memory a group"
                                          : "no local memory");
    return "It uses " + formatList(parts) +
           (kernel.registers    ? ""
            : kernel.spillBytes ? "; the driver does not tell its registers"
                                : "; the driver tells neither registers nor spills");
}

std::string occupancyLine(const Occupancy& occupancy, const KernelLimits& kernel) {
    const std::string launch = fmt::format("{} for {}", formatCount(occupancy.groups, "group"),
                                           formatCount(occupancy.units, "compute unit"));
    if (!occupancy.share)
        return fmt::format("Occupancy: {}; how many of them this chip holds at once is not known", launch);
    const std::string opening =
        fmt::format("Occupancy: {}{}", kernel.registers || occupancy.groupsInUnit == 1 ? "" : "at most ",
                    *occupancy.share < 1 ? formatPercent(*occupancy.share) : "100%");
    const std::string held = formatCount(occupancy.groupsInUnit, "group") + " at once in a compute unit";
    switch (occupancy.limit) {
    case OccupancyLimit::Registers:
        return fmt::format("{}, limited by registers to {}", opening, held);
    case OccupancyLimit::LocalMemory:
        return fmt::format("{}, limited by local memory to {}", opening, held);
    case OccupancyLimit::SmallGroups:
        return fmt::format("{}, limited by groups that are small or leave lanes empty, with {}", opening,
                           held);
    case OccupancyLimit::LargeGroups:
        return fmt::format("{}, limited by the local size, which leaves room beside {}", opening, held);
    case OccupancyLimit::FewGroups:
        return fmt::format("{}, limited by the size of the launch, which has {}", opening, launch);
    case OccupancyLimit::None:
        break;
    }
    return fmt::format("{}, with {} and {}", opening, launch, held);
}

} // namespace

std::optional<Verdict> speedVerdict(const Run& run, const Device& device) {
    const Result* winner = winnerOn(run, device);
    // Runs from before the least traffic was kept do not count __local arguments either.
    if (!winner || !winner->kernel || winner->leastBytes <= 0)
        return std::nullopt;
    const std::string kernel = benchmarkTitle(run, winner->benchmark);
    const std::optional<KernelBound> bound = boundOf(run, *winner);
    Verdict verdict{.topic = Topic::Roofline,
                    .sentence =
                        bound ? boundSentence(kernel, *winner, *bound)
                              : fmt::format("What bounds {} is not known, for want of this device's peaks. "
                                            "\"clgauge run\" puts them in the history.",
                                            kernel)};
    if (bound &&
        (hasMark(*winner, Mark::Busy) ||
         std::ranges::any_of(bound->roofs, [](const RoofShare& roof) { return roof.peak->started.empty(); })))
        verdict.sentence += " Others were using the device, so this is rough.";
    verdict.evidence.push_back(fmt::format("With {}: {}", launchName(*winner), formatMeasured(*winner)));
    if (bound)
        addRoofs(verdict.evidence, run, *winner, *bound);
    verdict.evidence.push_back(resourcesLine(*winner->kernel));
    if (const auto occupancy = occupancyOf(device, *winner->kernel, winner->localSize, globalSizeOf(*winner)))
        verdict.evidence.push_back(occupancyLine(*occupancy, *winner->kernel));
    return verdict;
}

} // namespace clgauge

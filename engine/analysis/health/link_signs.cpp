#include "analysis/health/examination.h"
#include "system/sensors/pcie_sensor.h"
#include "wording/condition_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {

void examineLink(Examination& exam) {
    if (exam.form != DeviceForm::Card && exam.form != DeviceForm::Laptop)
        return;
    // Only a transfer is sure to wake a link, and one that sleeps is narrow or slow on purpose.
    const Conditions* widest = nullptr;
    double fastest = 0;
    for (const Result* result : exam.results) {
        const Traits traits = traitsOf(exam.run, result->benchmark);
        const Conditions& conditions = result->conditions;
        if (!result->value || traits.group != BenchmarkGroup::Transfer ||
            traits.limitedBy != Bottleneck::Link || result->unit != "GB/s" || hasMark(*result, Mark::NoLink))
            continue;
        if (result->headline)
            fastest = std::max(fastest, *result->value / (traits.role == Role::BothWays ? 2 : 1));
        if (conditions.link && conditions.bestLink &&
            (!widest || capacityOf(*conditions.link) > capacityOf(*widest->link)))
            widest = &conditions;
    }
    // Data that moves faster than the link allows goes another way, or a hypervisor has made the link up.
    constexpr double gigabytesPerUnit = 0.125;
    if (!widest || widest->link->generation == 0 || widest->link->lanes == 0 ||
        fastest > 1.05 * gigabytesPerUnit * capacityOf(*widest->link))
        return;
    const PcieLink link = *widest->link;
    PcieLink best = *widest->bestLink;
    best.lanes = std::min(best.lanes, wiredLanesOf(exam.device).value_or(best.lanes));
    const bool laptop = exam.form == DeviceForm::Laptop;
    const bool narrow = link.lanes < (laptop ? std::min(best.lanes, 4U) : best.lanes);
    // A card that is a generation newer than its board is common, and costs little.
    const bool slow = link.generation + 2 <= best.generation && (!laptop || link.generation < 3);
    if (link.lanes < best.lanes || link.generation < best.generation)
        exam.evidence.push_back(
            fmt::format("The link is {}, and the device can do {}", formatLink(link), formatLink(best)));
    if (slow)
        exam.losses.push_back(fmt::format("the link runs at {} of {}",
                                          formatLink({link.generation, narrow ? link.lanes : 0}),
                                          formatLink({best.generation, narrow ? best.lanes : 0})));
    else if (narrow)
        exam.losses.push_back(fmt::format("the link runs at x{} of x{}", link.lanes, best.lanes));
}

} // namespace clgauge

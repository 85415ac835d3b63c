#include "supervisor/jobs/device_sharing.h"

#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {

std::unique_ptr<WorkerLink> takeTurn(const Launcher& launcher, const protocol::Target& target,
                                     const WorkerLink::Handler& handler) {
    if (launcher.stopped || launcher.lost())
        return nullptr;
    auto keeper = std::make_unique<WorkerLink>(launcher, "");
    keeper->ask(protocol::TakeTurn{target.device}, handler);
    return keeper;
}

std::string waitingForDevice(const Run& run, const Device& device, protocol::Wait wait) {
    if (wait == protocol::Wait::Over)
        return {};
    return fmt::format("Waiting for another {} to finish with {}",
                       wait == protocol::Wait::ForTurn ? "clgauge" : "program", deviceTitle(run, device));
}

std::vector<Finding> hindranceFindings(const Run& run, const Device& device) {
    const auto marked = [&](Mark mark) {
        return allWhere(run.results, [&](const Result& result) {
            return result.device == device.id && hasMark(result, mark);
        });
    };
    std::vector<Finding> findings;
    if (const auto busy = marked(Mark::Busy); !busy.empty()) {
        double most = 0;
        for (const Result* result : busy)
            most = std::max(most, result->conditions.othersShare.value_or(0));
        findings.push_back({.kind = "device-busy",
                            .message = fmt::format(
                                "Another program was using {}{}. {} marked busy, and not the device's speed.",
                                deviceTitle(run, device),
                                most >= 0.1 ? fmt::format(", for up to {:.0f}% of its time", 100 * most) : "",
                                formatCount(busy.size(), "figure") + (busy.size() == 1 ? " is" : " are")),
                            .advice = "End that program or wait for it, and run again.",
                            .device = device.id,
                            .host = device.host});
    }
    if (const auto restricted = marked(Mark::Restricted); !restricted.empty()) {
        const Conditions& conditions = restricted.front()->conditions;
        findings.push_back(
            {.kind = "device-restricted",
             .message =
                 fmt::format("An affinity or a quota allowed {} only {} of {:.0f}. Its figures are marked "
                             "restricted, and are not the whole processor's speed.",
                             deviceTitle(run, device), formatCores(conditions.coresAllowed.value_or(0)),
                             conditions.cores.value_or(0)),
             .advice =
                 "For the whole processor's speed, run without taskset or a container's limit on cores, or "
                 "ask the scheduler for the whole machine.",
             .device = device.id,
             .host = device.host});
    }
    return findings;
}

} // namespace clgauge

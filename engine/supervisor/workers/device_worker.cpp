#include "supervisor/workers/device_worker.h"

#include "supervisor/workers/driver_diagnosis.h"
#include "supervisor/workers/fault_findings.h"
#include "system/drivers/driver_obstacles.h"
#include "text/strings.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace clgauge {

DeviceWorker::DeviceWorker(const Launcher& launcher, Run& run, const Device& device)
    : launcher_(launcher), run_(run), device_(device) {}

protocol::Target DeviceWorker::target() const {
    const Driver& driver = driverOf(run_, device_);
    const auto last = std::find_if(run_.results.rbegin(), run_.results.rend(), [&](const Result& result) {
        return result.value && result.device == device_.id;
    });
    return {{driver.library, driver.direct},
            platformOf(run_, device_),
            device_,
            last != run_.results.rend() && hasMark(*last, Mark::Busy)};
}

void DeviceWorker::lookForCause() {
    for (Finding& obstacle : obstaclesOn(launcher_)) {
        // The device was listed, so its files can be opened.
        if (obstacle.kind == folderUnwritable)
            addFinding(run_, device_, std::move(obstacle));
    }
}

Outcome DeviceWorker::ask(const protocol::Request& request, const WorkerLink::Handler& handler) {
    if (launcher_.stopped)
        return {.kind = Outcome::Kind::Stopped};
    if (const auto lost = launcher_.lost())
        return {.kind = Outcome::Kind::Lost, .how = *lost};
    Driver& driver = run_.drivers.at(platformOf(run_, device_).driver);
    if (!link_)
        link_ = launcher_.spares.take(driver.library);
    if (!link_)
        link_ = std::make_unique<WorkerLink>(launcher_, driver.library);
    // These wait for the end of the job, when all that the driver printed is in.
    std::vector<Finding> failedCalls;
    bool buildFailed = false;
    Outcome outcome = link_->ask(request, [&](protocol::Message&& message) {
        if (const auto* built = std::get_if<protocol::KernelBuilt>(&message))
            buildFailed = !built->build.problem.empty();
        auto* found = std::get_if<protocol::Found>(&message);
        if (!found)
            handler(std::move(message));
        else if (found->finding.severity == Severity::Error && !found->finding.call.empty())
            failedCalls.push_back(std::move(found->finding));
        else
            addFinding(run_, device_, std::move(found->finding));
    });
    appendBounded(driver.log, outcome.log);
    if (outcome.kind != Outcome::Kind::Done || outcome.done.spoiled)
        link_.reset();
    if (buildFailed || !failedCalls.empty() || outcome.kind == Outcome::Kind::Crashed)
        lookForCause();
    for (Finding& finding : failedCalls) {
        addDriverOutput(finding, outcome.log);
        addFinding(run_, device_, std::move(finding));
    }
    return outcome;
}

} // namespace clgauge

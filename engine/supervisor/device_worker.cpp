#include "supervisor/device_worker.h"

#include "model/text.h"
#include "supervisor/fault_findings.h"

namespace clgauge {

DeviceWorker::DeviceWorker(const Launcher& launcher, Run& run, const Device& device)
    : launcher_(launcher), run_(run), device_(device) {}

protocol::Target DeviceWorker::target() const {
    const Driver& driver = driverOf(run_, device_);
    return {{driver.library, driver.direct}, platformOf(run_, device_), device_};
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
    Outcome outcome = link_->ask(request, [&](protocol::Message&& message) {
        if (auto* found = std::get_if<protocol::Found>(&message))
            addFinding(run_, device_, std::move(found->finding));
        else
            handler(std::move(message));
    });
    appendBounded(driver.log, outcome.log);
    if (outcome.kind != Outcome::Kind::Done || outcome.done.spoiled)
        link_.reset();
    return outcome;
}

} // namespace clgauge

#include "supervisor/jobs/inspection.h"

#include "supervisor/workers/device_worker.h"
#include "supervisor/workers/fault_findings.h"

#include <fmt/core.h>

namespace clgauge {
namespace {

// Each hang costs a whole deadline, and a driver that has hung this often is not going to recover.
constexpr int mostHangs = 3;

// The agreement of the claim in hand is what a fault would mean for it.
Finding probeFinding(const Outcome& outcome, const std::optional<Claim>& inHand) {
    // Every probe meets a fault in the groundwork, and one finding does for them all.
    if (!inHand || inHand->agreement == Agreement::Unknown)
        return faultFinding(outcome, "being prepared for probing",
                            "clgauge left the claims that need this untried.");
    Finding finding = faultFinding(outcome, fmt::format("\"{}\" was being tried", inHand->title),
                                   "clgauge took that as the answer.");
    finding.claim = inHand->id;
    return inHand->agreement == Agreement::Broken ? finding : aboutUnclaimedFeature(finding);
}

} // namespace

void inspectDevice(const Launcher& launcher, Run& run, Device& device) {
    DeviceWorker worker(launcher, run, device);
    const Outcome outcome =
        worker.ask(protocol::InspectDevice{worker.target()}, [&](protocol::Message&& message) {
            if (auto* inspected = std::get_if<protocol::Inspected>(&message)) {
                device.kernel = std::move(inspected->kernel);
                device.kernelProblem = std::move(inspected->kernelProblem);
                device.properties.merge(inspected->properties);
            }
        });
    if (outcome.faulted())
        addFinding(run, device,
                   faultFinding(outcome, "being inspected", "clgauge shows what it had read by then."));
    if (outcome.kind == Outcome::Kind::Lost && !device.kernel)
        device.kernelProblem = outcome.how;
    if (!device.kernel && device.kernelProblem.empty())
        device.kernelProblem =
            outcome.faulted() ? fmt::format("The driver {}.", whatHappened(outcome)) : outcome.done.problem;
}

void probeDevice(const Launcher& launcher, Run& run, Device& device, const std::function<void()>& changed) {
    device.claims.clear();
    DeviceWorker worker(launcher, run, device);
    for (int hangs = 0; hangs < mostHangs;) {
        const std::size_t first = device.claims.size();
        std::optional<Claim> inHand;
        const Outcome outcome =
            worker.ask(protocol::ProbeDevice{worker.target(), first}, [&](protocol::Message&& message) {
                auto* probing = std::get_if<protocol::Probing>(&message);
                if (probing && probing->finished) {
                    device.claims.push_back(std::move(probing->claim));
                    inHand.reset();
                    changed();
                } else if (probing) {
                    inHand = std::move(probing->claim);
                }
            });
        if (outcome.faulted()) {
            hangs += outcome.kind == Outcome::Kind::Hung ? 1 : 0;
            addFinding(run, device, probeFinding(outcome, inHand));
            if (inHand) {
                inHand->observed = fmt::format("The driver {}.", whatHappened(outcome));
                device.claims.push_back(std::move(*inHand));
            }
        }
        if (device.claims.size() == first || !(outcome.faulted() || outcome.done.spoiled))
            return;
    }
}

} // namespace clgauge

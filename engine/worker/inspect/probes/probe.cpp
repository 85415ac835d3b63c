#include "worker/inspect/probes/probe.h"

#include <fmt/core.h>

#include <utility>

namespace clgauge {

Probe featureProbe(std::string id, std::string title, bool advertised, Attempt attempt) {
    return {{.id = std::move(id),
             .title = std::move(title),
             .claimed = advertised ? "Advertised" : "Not advertised",
             .agreement = advertised ? Agreement::Broken : Agreement::Absent},
            [advertised, attempt = std::move(attempt)](Testbed& testbed, Claim& claim) {
                claim.observed = attempt(testbed, claim.observed);
                claim.agreement = advertised ? Agreement::Holds : Agreement::Exceeded;
            }};
}

Probe untried(Probe probe, std::string reason) {
    probe.observe = nullptr;
    probe.claim.observed = "Not tried: " + std::move(reason);
    if (probe.claim.agreement != Agreement::Absent)
        probe.claim.agreement = Agreement::Unknown;
    return probe;
}

Probe fromVersion(Probe probe, const DeviceFacts& device, OpenClVersion version) {
    if (device.version() >= version)
        return probe;
    return untried(std::move(probe),
                   fmt::format("it needs OpenCL {}.{}.", version.majorNumber, version.minorNumber));
}

bool advertisesModern(const DeviceFacts& device, std::string_view flag) {
    return flagOf(device.properties(), flag).value_or(device.version().majorNumber == 2);
}

} // namespace clgauge

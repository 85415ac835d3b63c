#include "analysis/verdicts/run_findings.h"

#include "analysis/verdicts/verdict_topics.h"
#include "text/lists.h"

#include <algorithm>

namespace clgauge {

bool concernsRun(const Run& run, const Finding& finding) {
    if (isAboutEmptyPlatform(finding))
        return run.devices.empty();
    if (!run.plan)
        return true;
    if (!finding.claim.empty())
        return false;
    if (!finding.device.empty())
        return contains(run.plan->devices, finding.device);
    return finding.driver.empty() || std::ranges::any_of(run.devices, [&](const Device& device) {
               return device.host == finding.host && driverOf(run, device).library == finding.driver &&
                      contains(run.plan->devices, device.id);
           });
}

bool isConcluded(const Run& run, const Finding& finding) {
    if (finding.kind != outOfOrderNoGain)
        return false;
    const Device* device = findDevice(run, finding.device);
    const Benchmark* overlap = findBenchmark(run, Role::Overlap);
    return device && overlap && queueModeVerdict(run, *device, overlap->id);
}

bool isAboutEmptyPlatform(const Finding& finding) {
    return finding.severity == Severity::Note &&
           (finding.kind == "platform-empty" || finding.kind == "driver-empty");
}

} // namespace clgauge

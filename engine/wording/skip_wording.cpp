#include "wording/skip_wording.h"

#include "wording/run_wording.h"

namespace clgauge {

std::string missingFeature(const Run& run, const Result& result) {
    if (result.status != Status::Skipped || !result.headline || !result.reason.starts_with(attemptFailed))
        return {};
    return "no " + benchmarkTitle(run, result.benchmark) + " on this device";
}

} // namespace clgauge

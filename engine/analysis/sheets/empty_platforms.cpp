#include "analysis/sheets/empty_platforms.h"

#include <algorithm>

namespace clgauge {

std::vector<std::size_t> emptyPlatforms(const Run& run) {
    std::vector<std::size_t> empty;
    for (std::size_t index = 0; index < run.platforms.size(); ++index) {
        const Driver& driver = run.drivers.at(run.platforms[index].driver);
        const auto blames = [&](const Finding& finding) {
            return finding.severity != Severity::Note && finding.device.empty() &&
                   finding.driver == driver.library && finding.host == driver.host;
        };
        if (!run.platforms[index].problem.empty() &&
            std::none_of(run.findings.begin(), run.findings.end(), blames))
            empty.push_back(index);
    }
    return empty;
}

} // namespace clgauge

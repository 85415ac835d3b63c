#include "supervisor/jobs/forecast.h"

#include <algorithm>
#include <cmath>

namespace clgauge {

Forecast::Forecast(const Run& run, const std::vector<Case>& cases, std::size_t devices)
    : cases_(cases.size()) {
    for (std::size_t device = 0; device < devices; ++device) {
        Cost laterRounds;
        for (const Case& job : cases) {
            const Benchmark& benchmark = *findBenchmark(run, job.benchmark);
            Cost cost{.paced = 0.4};
            if (job.localSize.choice == LocalSizeChoice::Sweep)
                cost.paced += 3.0 * static_cast<double>(benchmark.dimensions);
            else if (!job.headlineOnly)
                cost.paced += (benchmark.axis ? 1.5 : 0) + (benchmark.series.empty() ? 0 : 0.5);
            if (benchmark.traits.role == Role::Sustained)
                cost.fixed = static_cast<double>(job.duration.count());
            else if (benchmark.traits.group != BenchmarkGroup::User &&
                     job.localSize.choice != LocalSizeChoice::Sweep)
                laterRounds.paced += 0.2;
            costs_.push_back(cost);
        }
        costs_.push_back(laterRounds);
    }
}

Progress Forecast::at(std::size_t done, double fraction, std::chrono::duration<double> elapsed) const {
    Cost past;
    Cost ahead;
    for (std::size_t index = 0; index < costs_.size(); ++index) {
        const double share = std::clamp(static_cast<double>(done) + std::clamp(fraction, 0.0, 1.0) -
                                            static_cast<double>(index),
                                        0.0, 1.0);
        past = {past.paced + share * costs_[index].paced, past.fixed + share * costs_[index].fixed};
        ahead = {ahead.paced + (1 - share) * costs_[index].paced,
                 ahead.fixed + (1 - share) * costs_[index].fixed};
    }
    // A second at the usual pace on both sides keeps the first cases from swinging the forecast.
    const double pace = (std::max(elapsed.count() - past.fixed, 0.0) + 1) / (past.paced + 1);
    const double whole = past.paced + past.fixed + ahead.paced + ahead.fixed;
    Progress progress{.done = done - done / (cases_ + 1),
                      .total = costs_.size() / (cases_ + 1) * cases_,
                      .fraction = whole > 0 ? (past.paced + past.fixed) / whole : 1};
    progress.repeating = done % (cases_ + 1) == cases_;
    if (past.paced > 0)
        progress.left = std::chrono::seconds(std::llround(std::ceil(pace * ahead.paced + ahead.fixed)));
    return progress;
}

} // namespace clgauge

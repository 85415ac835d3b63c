#include "supervisor/jobs/forecast.h"

#include "rules/cpu_share.h"

#include <algorithm>
#include <cmath>
#include <map>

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
    const double all = past.paced + past.fixed + ahead.paced + ahead.fixed;
    Progress progress{.done = done - done / (cases_ + 1),
                      .total = costs_.size() / (cases_ + 1) * cases_,
                      .fraction = all > 0 ? (past.paced + past.fixed) / all : 1};
    progress.repeating = done % (cases_ + 1) == cases_;
    if (past.paced > 0)
        progress.left = std::chrono::seconds(std::llround(std::ceil(pace * ahead.paced + ahead.fixed)));
    return progress;
}

std::chrono::duration<double> Forecast::whole(double pace) const {
    double seconds = 0;
    for (const Cost& cost : costs_)
        seconds += pace * cost.paced + cost.fixed;
    return std::chrono::duration<double>(seconds);
}

std::chrono::seconds expectedDuration(const Run& machine, const Plan& plan) {
    // A processor's driver builds more slowly, and its samples are longer.
    constexpr double processorPace = 1.1;
    constexpr double otherPace = 0.5;
    const Forecast forecast(machine, casesOf(plan, machine.benchmarks), 1);
    std::map<std::string, std::chrono::duration<double>> byHost;
    std::chrono::duration<double> longest{};
    for (const std::string& id : plan.devices) {
        if (const Device* device = findDevice(machine, id))
            longest = std::max(longest, byHost[device->host] +=
                                        forecast.whole(isCpuDevice(*device) ? processorPace : otherPace));
    }
    return std::chrono::ceil<std::chrono::seconds>(longest);
}

} // namespace clgauge

#pragma once

#include "kernel/search/standings.h"
#include "kernel/setup/combinations.h"
#include "supervisor/kernels/build_crew.h"
#include "supervisor/kernels/kernel_attempts.h"
#include "supervisor/kernels/search_checkpoint.h"

#include <chrono>
#include <functional>
#include <optional>

namespace clgauge {

/// What the searches of one device and queue mode work with.
struct SearchSite {
    const LaunchSite& launch; ///< Its handler gets the results too.
    BuildCrew& crew;
    const Plan& plan;
    QueueMode queue;
};

/// Screens the combinations of one version of a kernel: a batch is built side by side, and then timed one by
/// one while nothing is built.
class VersionSearch {
public:
    using Clock = std::chrono::steady_clock;
    /// With the share that is done, and a line for Progress::search.
    using Tell = std::function<void(double, const std::string&)>;

    /// `sizes` are empty for auto. Throws InputError.
    VersionSearch(const SearchSite& site, const KernelVersion& version, std::vector<LocalSizeRequest> sizes);

    /// Until all are screened, or the next would not be by `end`. Takes up an earlier search first.
    void run(std::optional<Clock::time_point> end, const Tell& tell);

    /// Screens it unless that has been done, whatever the time.
    void include(std::size_t combination);

    /// The next search will start afresh, unless this one has combinations left.
    void finish();

    const KernelVersion& version() const { return version_; }
    const SearchStandings& standings() const { return standings_; }
    /// Other than Done once there is no going on: the run was stopped, or the device is lost.
    const Outcome& ending() const { return ending_; }
    bool hasEnded() const { return ending_.kind != Outcome::Kind::Done || !ending_.done.problem.empty(); }

private:
    std::string key() const;
    void resume();
    void runBatch(const std::vector<std::size_t>& batch, const std::function<void()>& tick);
    /// Empty where the search has ended first.
    std::vector<Result> screen(const BuildCrew::Built& built, std::optional<double> timeToBeat);
    /// Adds to `results` unless the outcome ends the search.
    void noteFault(const Outcome& outcome, std::size_t combination, const LocalSizeRequest& size,
                   std::vector<Result>& results);
    void record(std::size_t combination, std::vector<Result> results);
    bool hasTimeFor(Clock::duration work) const;

    const SearchSite& site_;
    const KernelVersion& version_;
    std::vector<LocalSizeRequest> sizes_;
    WhereConditions conditions_;
    SearchStandings standings_;
    std::optional<SearchCheckpoint> checkpoint_;
    std::optional<Clock::time_point> end_;
    Clock::duration usualScreening_{};
    std::size_t screenings_ = 0; ///< In this run.
    std::size_t deadEnds_ = 0;   ///< Combinations in a row for which the device did not answer.
    bool outOfTime_ = false;
    Outcome ending_;
};

} // namespace clgauge

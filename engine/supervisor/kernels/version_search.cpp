#include "supervisor/kernels/version_search.h"

#include "kernel/launch/kernel_plan.h"
#include "kernel/setup/candidates.h"
#include "kernel/setup/macros.h"
#include "model/version.h"
#include "rules/cpu_share.h"
#include "supervisor/workers/fault_findings.h"
#include "system/files/utf8_path.h"
#include "text/digest.h"
#include "text/figures.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

SearchStandings::Judge judgeAsAtTheEnd(const SearchSite& site, const std::string& benchmark) {
    return [&site, &benchmark](std::vector<Result>& results) {
        const Run& run = site.launch.run;
        Run trial{.drivers = run.drivers,
                  .platforms = run.platforms,
                  .devices = {site.launch.device},
                  .benchmarks = run.benchmarks,
                  .plan = site.plan,
                  .results = std::move(results)};
        site.launch.answers.flag(trial, benchmark);
        results = std::move(trial.results);
    };
}

/// For each of the commonest answers, a combination that gave it.
std::vector<std::size_t> witnessesAmong(const SearchCheckpoint::Combinations& combinations) {
    constexpr std::size_t mostWitnesses = 4;
    std::map<std::size_t, std::pair<std::size_t, std::size_t>> byAnswer;
    for (const auto& [combination, results] : combinations) {
        for (const Result& result : results) {
            if (result.answer > 0)
                ++byAnswer.try_emplace(result.answer, 0, combination).first->second.first;
        }
    }
    auto counted = mapped(byAnswer, [](const auto& answer) { return answer.second; });
    std::ranges::sort(counted, std::greater());
    std::vector<std::size_t> witnesses;
    for (std::size_t rank = 0; rank < std::min(counted.size(), mostWitnesses); ++rank)
        addOnce(witnesses, counted[rank].second);
    return witnesses;
}

} // namespace

VersionSearch::VersionSearch(const SearchSite& site, const KernelVersion& version,
                             std::vector<LocalSizeRequest> sizes)
    : site_(site), version_(version), sizes_(std::move(sizes)), conditions_(version.sender.setup()),
      standings_(version.sender.setup(), combinationsToTry(version.sender.setup(), sizes_),
                 judgeAsAtTheEnd(site, version.benchmark)) {}

std::string VersionSearch::key() const {
    const Device& device = site_.launch.device;
    protocol::KernelTask task = version_.task(protocol::KernelTask::Action::Screen, 0, site_.queue);
    task.setup.budget.reset();
    std::string all = protocol::toLine(protocol::KernelRequest{.task = std::move(task)});
    for (const auto& [input, digest] : version_.digests)
        all += input + digest;
    for (const LocalSizeRequest& size : sizes_)
        all += ' ' + toString(size);
    return digestOf(fmt::format(
        "{} {} {} {} {}", all, clgauge::version(), device.id, textOf(device.properties, "CL_DRIVER_VERSION"),
        textOf(platformOf(site_.launch.run, device).properties, "CL_PLATFORM_VERSION")));
}

// The file has no outputs, only their digests. A few combinations are screened again, so that later outputs
// can be held against the usual ones within the tolerance.
void VersionSearch::resume() {
    const KernelPlan& kernel = site_.plan.kernel.value();
    checkpoint_.emplace(pathFromUtf8(standings_.total() > 1 ? kernel.searchFolder : ""), key(),
                        site_.launch.answers);
    SearchCheckpoint::Contents saved = kernel.restart ? SearchCheckpoint::Contents{} : checkpoint_->read();
    std::erase_if(saved.combinations, [&](const auto& entry) {
        return !standings_.isValid(entry.first) ||
               std::ranges::any_of(entry.second, [&](const Result& result) {
                   return result.answer > 0 && !saved.answers.contains(result.answer);
               });
    });
    std::map<std::size_t, std::size_t> numbers{{0, 0}};
    for (const std::size_t witness : witnessesAmong(saved.combinations)) {
        include(witness);
        for (const Result& before : saved.combinations[witness]) {
            if (const Result* now = standings_.find(witness, before.localSize))
                numbers.emplace(before.answer, now->answer);
        }
    }
    if (hasEnded())
        return;
    for (auto& [combination, results] : saved.combinations) {
        if (standings_.screened().contains(combination))
            continue;
        for (Result& result : results) {
            if (!numbers.contains(result.answer))
                numbers[result.answer] = site_.launch.answers.numberOf(saved.answers.at(result.answer), {});
            result.answer = numbers[result.answer];
        }
        record(combination, std::move(results));
    }
    checkpoint_->begin(standings_.screened());
    if (!saved.combinations.empty())
        addFinding(site_.launch.run, site_.launch.device,
                   {.kind = "kernel-search-resumed",
                    .severity = Severity::Note,
                    .message = fmt::format("The search of {} resumed with the {} that it had tried before.",
                                           version_.sender.setup().kernel,
                                           formatCount(saved.combinations.size(), "combination")),
                    .advice = "To start afresh, add --restart."});
}

bool VersionSearch::hasTimeFor(Clock::duration work) const {
    return !end_ || Clock::now() + work < *end_;
}

void VersionSearch::run(std::optional<Clock::time_point> end, const Tell& tell) {
    constexpr std::size_t smallestBatch = 8;
    const auto start = Clock::now();
    end_ = end;
    const auto tick = [&] {
        const std::size_t done = standings_.screened().size();
        double share = static_cast<double>(done) / static_cast<double>(standings_.total());
        if (end && *end > start)
            share = std::max(share, std::chrono::duration<double>(Clock::now() - start) / (*end - start));
        const std::optional<double> best = standings_.timeToBeat();
        tell(std::min(share, 1.0),
             standings_.total() == 1
                 ? ""
                 : fmt::format("{} of {} combinations{}", withThousands(std::to_string(done)),
                               withThousands(std::to_string(standings_.total())),
                               best ? ", fastest " + formatFigure(*best, "us") : ""));
    };
    tick();
    resume();
    // One that is known to build shows how many workers there is room for.
    const KernelPlan& kernel = site_.plan.kernel.value();
    const KernelBuild* known =
        firstWhere(version_.old ? kernel.against->builds : kernel.builds,
                   [&](const KernelBuild& build) { return build.device == site_.launch.device.id; });
    include(known && standings_.isValid(known->combination) ? known->combination
                                                            : standings_.next(1).front());
    if (version_.sender.setup().baselineSize)
        include(0);
    while (!hasEnded() && !outOfTime_) {
        tick();
        site_.crew.growFor(standings_.total() - standings_.screened().size(),
                           end ? std::optional(*end - Clock::now()) : std::nullopt);
        // One build by itself shows how many workers are worth starting.
        const bool paced = site_.crew.usualBuildTime() > Clock::duration::zero();
        const std::vector<std::size_t> batch =
            standings_.next(paced ? std::max(2 * site_.crew.size(), smallestBatch) : 1);
        if (batch.empty())
            break;
        runBatch(batch, tick);
    }
}

void VersionSearch::runBatch(const std::vector<std::size_t>& batch, const std::function<void()>& tick) {
    const Clock::duration building = site_.crew.usualBuildTime();
    const std::vector<BuildCrew::Built> built = site_.crew.build(
        version_, site_.queue, {batch.begin(), batch.end()},
        [&](std::size_t taken) {
            return hasTimeFor(building + usualScreening_ * static_cast<int>(taken + 1));
        },
        tick);
    outOfTime_ = built.empty();
    // Without a time to beat, the first of a batch brings a GPU back to its clock.
    bool warm = isCpuDevice(site_.launch.device);
    for (const BuildCrew::Built& one : built) {
        outOfTime_ = !hasTimeFor(usualScreening_ / 2);
        if (hasEnded() || outOfTime_)
            break;
        std::vector<Result> results = screen(one, warm ? standings_.timeToBeat() : std::nullopt);
        warm = warm ||
               std::ranges::any_of(results, [](const Result& result) { return result.value.has_value(); });
        record(one.combination, std::move(results));
        tick();
    }
    site_.crew.gatherFindings();
}

void VersionSearch::include(std::size_t combination) {
    if (hasEnded() || standings_.screened().contains(combination) || !standings_.isValid(combination))
        return;
    for (const BuildCrew::Built& built : site_.crew.build(
             version_, site_.queue, {combination}, [](std::size_t) { return true; }, [] {}))
        record(combination, screen(built, std::nullopt));
}

std::vector<Result> VersionSearch::screen(const BuildCrew::Built& built, std::optional<double> timeToBeat) {
    const auto start = Clock::now();
    const std::vector<LocalSizeRequest> requests =
        requestsFor(version_.sender.setup(), conditions_, built.combination, sizes_);
    std::vector<Result> results;
    if (built.outcome.kind != Outcome::Kind::Done) {
        noteFault(built.outcome, built.combination, requests.front(), results);
        return results;
    }
    const WorkerLink::Handler conditionsOnly = [&](protocol::Message&& message) {
        if (!std::holds_alternative<protocol::Measuring>(message))
            site_.launch.handler(std::move(message));
    };
    const LaunchSite site{*built.worker, site_.launch.run, site_.launch.device, site_.launch.answers,
                          conditionsOnly};
    for (const LocalSizeRequest& request : requests) {
        protocol::KernelTask task =
            version_.task(protocol::KernelTask::Action::Screen, built.combination, site_.queue);
        task.localSize = request;
        task.skip = mapped(results, &Result::localSize);
        task.sendOutput = true;
        task.timeToBeat = timeToBeat;
        if (end_)
            task.patience = std::chrono::duration_cast<std::chrono::milliseconds>(*end_ - Clock::now());
        Attempted attempted = attemptKernelTask(site, version_.sender, std::move(task));
        std::ranges::move(attempted.results, std::back_inserter(results));
        if (attempted.outcome.kind != Outcome::Kind::Done || results.empty())
            noteFault(attempted.outcome, built.combination, request, results);
        else
            deadEnds_ = 0;
        if (hasEnded())
            return {};
    }
    usualScreening_ += (Clock::now() - start - usualScreening_) /
                       static_cast<int>(std::clamp<std::size_t>(screenings_++, 1, 16));
    return results;
}

void VersionSearch::noteFault(const Outcome& outcome, std::size_t combination, const LocalSizeRequest& size,
                              std::vector<Result>& results) {
    // A compiler that crashes is one combination's trouble. A hang costs a whole deadline.
    constexpr std::size_t mostDeadEnds = 3;
    const bool deadEnd = outcome.kind == Outcome::Kind::Hung || outcome.kind == Outcome::Kind::Done;
    const std::string problem =
        outcome.done.problem.empty() ? "The worker gave no result." : outcome.done.problem;
    if (outcome.kind == Outcome::Kind::Stopped || outcome.kind == Outcome::Kind::Lost ||
        (deadEnd && ++deadEnds_ == mostDeadEnds)) {
        ending_ = outcome;
        ending_.done.problem = problem;
        return;
    }
    Result& result = results.emplace_back(Result{
        .localSize = size.size, .localSizeChoice = size.choice, .status = Status::Failed, .reason = problem});
    if (const std::string defines = combinationName(version_.sender.setup(), combination); !defines.empty())
        result.parameters.emplace(definesParameter, defines);
    if (!outcome.faulted())
        return;
    result.status = outcome.kind == Outcome::Kind::Hung ? Status::Timeout : Status::Crashed;
    result.reason = fmt::format("The driver {}.", whatHappened(outcome));
    addFinding(site_.launch.run, site_.launch.device,
               faultFinding(outcome, "preparing a combination of " + version_.sender.setup().kernel,
                            "clgauge recorded that one and went on in a new worker."));
}

void VersionSearch::record(std::size_t combination, std::vector<Result> results) {
    if (results.empty())
        return;
    for (Result& result : results) {
        result.device = site_.launch.device.id;
        result.benchmark = version_.benchmark;
        result.queue = site_.queue;
        site_.launch.handler(protocol::Measured{result});
    }
    // The budget may have cut its local sizes short.
    if (checkpoint_ && (results.size() == 1 || hasTimeFor({})))
        checkpoint_->add(combination, results);
    standings_.add(combination, std::move(results));
}

void VersionSearch::finish() {
    if (checkpoint_ && standings_.screened().size() == standings_.total())
        checkpoint_->remove();
}

} // namespace clgauge

#include "supervisor/kernels/kernel_search.h"

#include "kernel/launch/launch_conditions.h"
#include "kernel/search/old_kernel.h"
#include "rules/trust.h"
#include "supervisor/workers/fault_findings.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>
#include <utility>

namespace clgauge {
namespace {

class KernelSearch {
public:
    using Clock = VersionSearch::Clock;

    KernelSearch(const LaunchSite& launch, const SearchCase& job)
        : launch_(launch), job_(job),
          crew_(launch.worker, launch.run, launch.device), site_{launch, crew_, job.plan, job.queue},
          newer_(site_, job.newer, job.plan.localSizes) {
        if (job.older)
            older_.emplace(site_, *job.older, job.plan.kernel->against->setup.localSizes);
    }

    Outcome run() {
        const double screening = shareOfScreening();
        screen(newer_, 0, older_ ? screening / 2 : screening);
        if (older_ && !newer_.hasEnded())
            screen(*older_, screening / 2, screening);
        crew_.dismissOthers();
        const std::vector<Entry> entries = hasEnded() ? std::vector<Entry>{}
                                           : older_   ? duellists()
                                                      : finalists();
        Outcome outcome = newer_.hasEnded() || !older_ ? newer_.ending() : older_->ending();
        if (!hasEnded() && !entries.empty())
            outcome = holdFinal(entries, screening);
        if (outcome.kind != Outcome::Kind::Done || hasEnded()) {
            for (Result& result : finals_)
                launch_.handler(protocol::Measured{std::move(result)});
            return outcome;
        }
        if (older_)
            compareOutputs();
        conclude(newer_);
        if (older_)
            conclude(*older_);
        return outcome;
    }

private:
    struct Entry {
        const KernelVersion* version = nullptr;
        std::size_t combination = 0;
        LocalSizeRequest size;

        bool operator==(const Entry&) const = default;
    };

    static Entry entryOf(const VersionSearch& search, std::size_t combination, const Result& result) {
        return {&search.version(), combination, {result.localSizeChoice, result.localSize}};
    }

    bool hasEnded() const { return newer_.hasEnded() || (older_ && older_->hasEnded()); }

    double shareOfScreening() const {
        constexpr double longestFinal = 10;
        if (older_)
            return 0.5;
        return job_.budget
                   ? 1 - std::min(0.2, longestFinal / std::chrono::duration<double>(*job_.budget).count())
                   : 0.97;
    }

    std::optional<Clock::time_point> timeAt(double share) const {
        if (!job_.budget)
            return std::nullopt;
        return start_ + std::chrono::duration_cast<Clock::duration>(*job_.budget * share);
    }

    void tell(double share, const std::string& progress) const {
        job_.progress = progress;
        launch_.handler(protocol::Measuring{{.status = Status::Cancelled}, share});
    }

    void screen(VersionSearch& search, double from, double to) {
        search.run(timeAt(to), [&](double share, const std::string& progress) {
            tell(std::lerp(from, to, share), progress);
        });
    }

    std::vector<Entry> finalists() const {
        constexpr std::size_t mostFinalists = 16;
        const SearchStandings& standings = newer_.standings();
        std::vector<Entry> entries =
            mapped(standings.finalists(mostFinalists), [&](const SearchStandings::Entry& entry) {
                return entryOf(newer_, entry.combination, *entry.result);
            });
        const std::optional<LocalSizeRequest>& baseline = job_.newer.sender.setup().baselineSize;
        if (const Result* own = baseline ? standings.find(0, baseline->size) : nullptr;
            own && !entries.empty()) {
            std::erase(entries, entryOf(newer_, 0, *own));
            entries.insert(entries.begin() + (entries.empty() ? 0 : 1), entryOf(newer_, 0, *own));
        }
        return entries;
    }

    // Each version's best, and each at the other's best too: screening is too brief to choose between close
    // ones.
    std::vector<Entry> duellists() {
        std::vector<Entry> entries;
        std::vector<Entry> mirrored;
        const bool alike = haveSameCombinations(job_.newer.sender.setup(), job_.older->sender.setup());
        for (const auto& [own, other] : {std::pair(&newer_, &*older_), std::pair(&*older_, &newer_)}) {
            for (const SearchStandings::Entry& best : own->standings().finalists(1)) {
                entries.push_back(entryOf(*own, best.combination, *best.result));
                if (!alike)
                    continue;
                other->include(best.combination);
                const Result* twin = other->standings().find(best.combination, best.result->localSize);
                if (twin && other->standings().isTrusted(*twin))
                    mirrored.push_back(entryOf(*other, best.combination, *twin));
            }
        }
        for (const Entry& entry : mirrored)
            addOnce(entries, entry);
        return entries;
    }

    // Building them again may take half of the time that is left.
    Outcome holdFinal(const std::vector<Entry>& entries, double from) {
        const std::string progress =
            older_ ? "timing both versions in turns" : "timing the finalists in turns";
        const std::optional<Clock::time_point> end = timeAt(0.97);
        const auto start = Clock::now();
        protocol::KernelTask task = job_.newer.task(protocol::KernelTask::Action::Final, 0, job_.queue);
        std::vector<const KernelVersion*> versions;
        for (const Entry& entry : entries) {
            if (end && versions.size() >= 2 && !older_ && Clock::now() > start + (*end - start) / 2)
                break;
            tell(from, progress);
            const KernelVersion& version = *entry.version;
            Outcome built = version.sender.ask(
                launch_.worker,
                version.task(protocol::KernelTask::Action::Prepare, entry.combination, job_.queue),
                [](protocol::Message&&) {});
            if (built.kind != Outcome::Kind::Done || built.done.spoiled)
                return built;
            task.finalists.push_back({{version.old, entry.combination}, entry.size});
            versions.push_back(&version);
        }
        task.sendOutput = true;
        if (older_)
            task.limit = job_.plan.kernel->against->limit;
        if (end)
            task.patience =
                std::max(std::chrono::duration_cast<std::chrono::milliseconds>(*end - Clock::now()),
                         std::chrono::milliseconds(1));
        const WorkerLink::Handler handler = [&](protocol::Message&& message) {
            if (const auto* measuring = std::get_if<protocol::Measuring>(&message))
                tell(std::lerp(from, 1.0, measuring->fraction), progress);
            else
                launch_.handler(std::move(message));
        };
        Attempted attempted =
            attemptKernelTask({launch_.worker, launch_.run, launch_.device, launch_.answers, handler},
                              job_.newer.sender, std::move(task));
        for (std::size_t index = 0; index < std::min(attempted.results.size(), versions.size()); ++index) {
            Result& result = attempted.results[index];
            result.benchmark = versions[index]->benchmark;
            if (result.status != Status::Skipped)
                finals_.push_back(std::move(result));
        }
        if (!attempted.outcome.done.problem.empty())
            launch_.handler(
                protocol::Measured{{.status = Status::Failed, .reason = attempted.outcome.done.problem}});
        return attempted.outcome;
    }

    Result* bestFinalOf(const KernelVersion& version) {
        const std::vector<Result*> own =
            allWhere(finals_, [&](const Result& result) { return result.benchmark == version.benchmark; });
        return own.empty() ? nullptr : *std::ranges::min_element(own, [&](const Result* a, const Result* b) {
            return isPreferred(launch_.run, *a, *b);
        });
    }

    // At the same local size where the old version has it, since an output for each work-group depends on
    // that.
    void compareOutputs() {
        const Result* newer = bestFinalOf(job_.newer);
        const Result* older = bestFinalOf(*job_.older);
        if (!newer || !older)
            return;
        if (const Result* twin = firstWhere(finals_, [&](const Result& result) {
                return result.benchmark == older->benchmark && result.localSize == newer->localSize &&
                       definesOf(result) == definesOf(*newer);
            }))
            older = twin;
        if (newer->answer == 0 || older->answer == 0 || newer->answer == older->answer || isBroken(*newer) ||
            isBroken(*older))
            return;
        addFinding(
            launch_.run, launch_.device,
            {.kind = std::string(kernelDiffersFromOld),
             .message = fmt::format("The output of {} is not the old version's. With {}, {} as before.",
                                    job_.newer.sender.setup().kernel, launchName(*newer),
                                    launch_.answers.difference(newer->answer, older->answer)),
             .advice = "If the numbers are close, widen --tolerance. If the change is meant, give --check "
                       "NAME=ignore."});
    }

    void conclude(VersionSearch& search) {
        const KernelVersion& version = search.version();
        if (Result* best = bestFinalOf(version)) {
            best->headline = true;
        } else {
            const Result* nearest = nullptr;
            for (const auto& [combination, results] : search.standings().screened()) {
                for (const Result& result : results)
                    nearest = !nearest || isPreferred(launch_.run, result, *nearest) ? &result : nearest;
            }
            if (nearest)
                finals_.emplace_back(*nearest).headline = true;
        }
        for (const Result& result : finals_) {
            if (result.benchmark == version.benchmark)
                launch_.handler(protocol::Measured{result});
        }
        search.finish();
    }

    const LaunchSite& launch_;
    const SearchCase& job_;
    Clock::time_point start_ = Clock::now();
    BuildCrew crew_;
    SearchSite site_;
    VersionSearch newer_;
    std::optional<VersionSearch> older_;
    std::vector<Result> finals_;
};

} // namespace

Outcome searchKernel(const LaunchSite& site, const SearchCase& job) {
    return KernelSearch(site, job).run();
}

void dropScreenedFinalists(Run& run, const std::string& benchmark) {
    std::set<std::tuple<std::string, std::string, std::string, LocalSize>> later;
    std::vector<Result> kept;
    for (auto result = run.results.rbegin(); result != run.results.rend(); ++result) {
        // A result without a launch of its own says how its case ended.
        const bool ofLaunch =
            result->benchmark == benchmark && (result->kernel || !definesOf(*result).empty());
        if (!ofLaunch ||
            later.emplace(result->device, toString(result->queue), definesOf(*result), result->localSize)
                .second)
            kept.push_back(std::move(*result));
    }
    std::ranges::reverse(kept);
    run.results = std::move(kept);
}

} // namespace clgauge

#include "supervisor/fleet/fleet_job.h"

#include "analysis/fleet/fleet.h"
#include "supervisor/fleet/run_parts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <map>
#include <utility>

namespace clgauge {
namespace {

std::string waitingSentence(const std::vector<MachineProgress>& machines) {
    // A login takes a moment too, and that is no news.
    const auto lately = std::chrono::steady_clock::now() - std::chrono::seconds(2);
    std::vector<std::string> labels;
    std::string words;
    for (const MachineProgress& machine : machines) {
        if (machine.stage != MachineProgress::Stage::Connecting || machine.since > lately)
            continue;
        labels.push_back(machine.label);
        if (words.empty() && !machine.lastWords.empty())
            words = fmt::format(" ({})", machine.lastWords);
    }
    return labels.empty() ? "" : fmt::format("Waiting for {}{}", formatSome(std::move(labels), 2), words);
}

using namespace std::chrono_literals;

class FleetWork {
public:
    using Clock = std::chrono::steady_clock;
    using Stage = MachineProgress::Stage;

    FleetWork(const Launcher& local, HostRoster& roster, Run& run, const FleetJob& job)
        : local_(local), job_(job), rest_(run), parts_(takeParts(rest_)), machines_(parts_.size()),
          sites_(parts_.size()) {
        for (std::size_t index = 0; index < parts_.size(); ++index) {
            machines_[index].steps = job.steps(*parts_[index]);
            if (index == 0 || machines_[index].steps == 0)
                continue;
            machines_[index].label = parts_[index]->hosts.front().label;
            sites_[index] = &roster.site(machines_[index].label);
            queue_.push_back(index);
        }
        shareOutTurns();
        lanes_ = std::min(turns_.size(), std::clamp<std::size_t>(local.options.parallel, 1, mostInParallel));
        keepLinks_ = local.options.keepLinks && !job.measures && lanes_ == queue_.size();
    }

    void perform(Run& run, const Observer& observer) {
        std::vector<std::future<void>> threads;
        const auto startLocal = [&] {
            if (machines_.front().steps > 0)
                threads.push_back(std::async(std::launch::async, [this] { work(0); }));
        };
        for (std::size_t lane = 0; lane < lanes_; ++lane)
            threads.push_back(std::async(std::launch::async, [this] {
                for (std::size_t turn = next_++; turn < turns_.size(); turn = next_++) {
                    for (const std::size_t index : turns_[turn])
                        work(index);
                }
            }));
        if (job_.measures)
            watch(threads, run, observer);
        startLocal();
        watch(threads, run, observer);
        releaseIdleLinks(5s);
        tell(run, observer);
        for (std::future<void>& thread : threads)
            thread.get();
    }

private:
    // Names that lead to one machine would disturb each other's figures, even on different devices.
    void shareOutTurns() {
        std::map<std::string, std::size_t> turnOfBoot;
        for (const std::size_t index : queue_) {
            const std::string& boot = parts_[index]->hosts.front().boot.id;
            std::size_t turn = turns_.size();
            if (job_.measures && !boot.empty())
                turn = turnOfBoot.emplace(boot, turn).first->second;
            turns_.resize(std::max(turns_.size(), turn + 1));
            turns_[turn].push_back(index);
        }
    }

    void work(std::size_t index) {
        MachineProgress& machine = machines_[index];
        Run part = *parts_[index];
        Clock::time_point copied;
        const auto publish = [&](const Run& current, const Progress& progress) {
            // A sweep reports hundreds of points. What is passed over here comes with the end of its case.
            const bool due =
                !job_.measures || progress.done != machine.progress.done ||
                (current.results.size() != parts_[index]->results.size() && Clock::now() - copied > 300ms);
            RunPart copy = due ? std::make_shared<const Run>(current) : nullptr;
            const std::scoped_lock lock(mutex_);
            machine.progress = progress;
            moved_ = true;
            if (copy) {
                parts_[index].swap(copy);
                changed_ = true;
                copied = Clock::now();
            }
        };
        const auto begin = [&](const Launcher& launcher) {
            enter(machine, Stage::Working);
            job_.work(launcher, part, publish);
        };
        if (HostSite* site = sites_[index]) {
            enter(machine, Stage::Connecting);
            site->serve(part, begin, [&](const std::string& words) {
                const std::scoped_lock lock(mutex_);
                machine.lastWords = words;
            });
            if (!keepLinks_)
                site->close();
        } else {
            begin(local_);
        }
        const std::scoped_lock lock(mutex_);
        parts_[index] = std::make_shared<const Run>(std::move(part));
        machine.stage = Stage::Finished;
        changed_ = true;
    }

    void enter(MachineProgress& machine, Stage stage) {
        const std::scoped_lock lock(mutex_);
        machine.stage = stage;
        machine.since = Clock::now();
    }

    void watch(std::vector<std::future<void>>& threads, Run& run, const Observer& observer) {
        for (std::future<void>& thread : threads) {
            while (thread.wait_until(due_) != std::future_status::ready) {
                const auto began = Clock::now();
                if (observer)
                    tell(run, observer);
                // A job in a queue may be waiting for the very allocation that an idle link holds.
                if (keepLinks_ && !progress().waiting.empty())
                    releaseIdleLinks(0s);
                // Joining and observing take longer as the run grows. This keeps them to a tenth of the time.
                due_ = Clock::now() + std::clamp<Clock::duration>(9 * (Clock::now() - began), 50ms, 2s);
            }
        }
    }

    Progress progress() {
        const std::scoped_lock lock(mutex_);
        return fleetProgress(machines_, Clock::now() - started_);
    }

    void releaseIdleLinks(std::chrono::milliseconds pause) {
        const std::scoped_lock lock(mutex_);
        for (const std::size_t index : queue_) {
            if (machines_[index].stage == Stage::Finished)
                sites_[index]->closeAfter(pause);
        }
    }

    void tell(Run& run, const Observer& observer) {
        std::unique_lock lock(mutex_);
        const Progress current = fleetProgress(machines_, Clock::now() - started_);
        const bool moved = std::exchange(moved_, false);
        const std::vector<RunPart> parts = std::exchange(changed_, false) ? parts_ : std::vector<RunPart>();
        lock.unlock();
        if (!parts.empty()) {
            run = {};
            run = joinParts(rest_, parts);
        }
        if (job_.measures)
            run.environment.elapsed =
                std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - started_);
        const bool waits = std::exchange(waiting_, current.waiting) != current.waiting;
        if (observer && (moved || waits || !parts.empty()))
            observer(run, current);
    }

    const Launcher& local_;
    const FleetJob& job_;
    Run rest_;
    const Clock::time_point started_ = Clock::now();
    Clock::time_point due_ = started_;
    std::string waiting_;

    // Each has an element for this machine, and then one for each host. Only a machine's own thread changes
    // its elements, and it holds the mutex to do so.
    std::vector<RunPart> parts_;
    std::vector<MachineProgress> machines_;
    std::vector<HostSite*> sites_;
    std::mutex mutex_;
    bool changed_ = true;
    bool moved_ = false;

    std::vector<std::size_t> queue_; ///< The hosts that have something to do.
    std::vector<std::vector<std::size_t>>
        turns_; ///< Those hosts, with the ones that must follow each other together.
    std::atomic<std::size_t> next_ = 0;
    std::size_t lanes_ = 0;
    bool keepLinks_ = false;
};

} // namespace

Progress fleetProgress(const std::vector<MachineProgress>& machines, std::chrono::duration<double> elapsed) {
    using Stage = MachineProgress::Stage;
    Progress whole{.waiting = waitingSentence(machines)};
    double weighted = 0;
    bool allStarted = true;
    for (const MachineProgress& machine : machines) {
        if (machine.steps == 0)
            continue;
        const bool finished = machine.stage == Stage::Finished;
        whole.total += machine.steps;
        whole.done += finished ? machine.steps : std::min(machine.progress.done, machine.steps - 1);
        weighted += static_cast<double>(machine.steps) * (finished ? 1 : machine.progress.fraction);
        allStarted = allStarted && machine.stage >= Stage::Working;
        if (machine.stage != Stage::Working)
            continue;
        whole.left = std::max(whole.left, machine.progress.left);
        if (whole.waiting.empty())
            whole.waiting = machine.progress.waiting;
        whole.partial.insert(whole.partial.end(), machine.progress.partial.begin(),
                             machine.progress.partial.end());
        if (whole.device.empty()) {
            whole.device = machine.progress.device;
            whole.benchmark = machine.progress.benchmark;
            whole.repeating = machine.progress.repeating;
        }
    }
    whole.fraction = whole.total == 0 ? 1 : weighted / static_cast<double>(whole.total);
    if (whole.left && !allStarted && whole.fraction > 0)
        whole.left = std::max(*whole.left, std::chrono::seconds(std::llround(
                                               elapsed.count() * (1 - whole.fraction) / whole.fraction)));
    // Nobody knows how long a queue is.
    if (!whole.waiting.empty())
        whole.left.reset();
    return whole;
}

void runFleetJob(const Launcher& local, HostRoster& roster, Run& run, const FleetJob& job,
                 const Observer& observer) {
    FleetWork(local, roster, run, job).perform(run, observer);
}

} // namespace clgauge

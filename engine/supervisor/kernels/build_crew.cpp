#include "supervisor/kernels/build_crew.h"

#include "text/lists.h"
#include "text/strings.h"

#include <algorithm>
#include <cmath>
#include <future>
#include <mutex>
#include <utility>

namespace clgauge {

void BuildCrew::growFor(std::size_t builds, std::optional<Clock::duration> left) {
    using Seconds = std::chrono::duration<double>;
    constexpr std::size_t largestCrew = 16;
    if (!startTime_)
        return;
    // Drivers open their contexts one after another, which is about half of a start. So W workers cost W such
    // halves, and leave each a Wth of the builds.
    const Seconds each = *startTime_ / 2;
    double wanted = std::sqrt(static_cast<double>(builds) * (Seconds(usualBuildTime_) / each));
    if (left)
        wanted = std::min(wanted, Seconds(*left) / each / 4);
    const auto workers = static_cast<std::size_t>(std::ceil(std::max(wanted, 1.0)));
    while (!refused_ && size() < std::min({workers, builds, room_, largestCrew})) {
        Run installation{.drivers = run_.drivers, .platforms = run_.platforms};
        for (Driver& driver : installation.drivers)
            driver.log.clear();
        others_.emplace_back(first_, std::move(installation));
    }
}

void BuildCrew::dismissOthers() {
    gatherFindings();
    others_.clear();
}

void BuildCrew::gatherFindings() {
    for (Other& other : others_) {
        for (const Finding& finding : std::exchange(other.own.findings, {})) {
            if (std::ranges::none_of(run_.findings, [&](const Finding& known) {
                    return known.device == finding.device && known.kind == finding.kind;
                }))
                run_.findings.push_back(finding);
        }
        const std::size_t driver = platformOf(run_, device_).driver;
        appendBounded(run_.drivers.at(driver).log, std::exchange(other.own.drivers.at(driver).log, {}));
    }
}

std::vector<BuildCrew::Built> BuildCrew::build(const KernelVersion& version, QueueMode queue,
                                               std::deque<std::size_t> combinations,
                                               const std::function<bool(std::size_t)>& goOn,
                                               const std::function<void()>& tick) {
    std::mutex mutex;
    std::vector<Built> built;
    std::size_t taken = 0;
    const auto work = [&](DeviceWorker& worker, Other* other) {
        std::unique_lock lock(mutex);
        while (!combinations.empty() && goOn(taken)) {
            const std::size_t combination = combinations.front();
            combinations.pop_front();
            ++taken;
            lock.unlock();
            const auto start = Clock::now();
            Outcome outcome;
            std::size_t room = 0;
            try {
                outcome = version.sender.ask(
                    worker, version.task(protocol::KernelTask::Action::Prepare, combination, queue),
                    [&](protocol::Message&& message) {
                        if (const auto* kept = std::get_if<protocol::KernelKept>(&message))
                            room = kept->workers;
                    });
            } catch (const WorkerError&) {
                if (!other)
                    throw;
            }
            if (!other)
                tick();
            lock.lock();
            // A GPU in exclusive mode takes one process, and a machine only so many. That is no fault.
            if (other && outcome.kind == Outcome::Kind::Done && room == 0) {
                other->unusable = true;
                combinations.push_front(combination);
                return;
            }
            room_ = std::max(room_, room);
            const Clock::duration taking = Clock::now() - start;
            if (!other && !startTime_)
                startTime_ = taking;
            else if (!other || std::exchange(other->started, true))
                usualBuildTime_ +=
                    (taking - usualBuildTime_) / static_cast<int>(std::min<std::size_t>(++builds_, 32));
            built.push_back({combination, &worker, std::move(outcome)});
        }
    };
    std::vector<std::future<void>> threads;
    for (Other& other : others_)
        threads.push_back(std::async(std::launch::async, work, std::ref(other.worker), &other));
    work(first_, nullptr);
    for (std::future<void>& thread : threads)
        thread.get();
    work(first_, nullptr);

    for (Other& other : others_) {
        if (other.unusable) {
            refused_ = true;
            for (Built& one : built)
                one.worker = one.worker == &other.worker ? &first_ : one.worker;
        }
    }
    others_.remove_if([](const Other& other) { return other.unusable; });
    return built;
}

} // namespace clgauge

#include "worker/measure/tuning/sweep.h"

#include "rules/rounds.h"
#include "rules/statistics.h"
#include "text/lists.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace clgauge {
namespace {

using namespace std::chrono_literals;

// Short launches are the noisier, so they get more turns, until each size has had about this long.
constexpr std::size_t fewestTurns = 15;
constexpr std::size_t mostTurns = 63;
constexpr auto timeForEachSize = 150ms;

} // namespace

void WatchdogGuard::note(const LocalSize& size, Nanoseconds launch) {
    using namespace std::chrono_literals;
    quickest_ = std::min(quickest_, launch);
    // A kernel that is long at every size is still tuned, so only a launch that has grown counts. Near the
    // limit a little growth is enough.
    const bool slow =
        (launch > 200ms && launch / 4 > quickest_) || (launch > 750ms && launch / 3 * 2 > quickest_);
    if (slow && !size.empty())
        fewestItems_ = std::max(fewestItems_, itemsIn(size));
}

void Sweep::admit(Arm arm) {
    // A launch that did nothing would make every other look slow.
    if (!arm.failure && !bench_.device().isCpu() && !hasMark(arm.blank.value(), Mark::NoOutput))
        guard_.note(arm.setup.local, arm.trials.back().hostTime());
    arm.trials.clear();
    sampleEarly(arm);
    arms_.push_back(std::move(arm));
}

// The first launches can take longer than all the samples. A sweep that ends among them still has a sample of
// the sizes so far, for at most a fifth of its time.
void Sweep::sampleEarly(Arm& arm) {
    const auto now = Clock::now();
    if (now - start_ < 250ms + 5 * spentEarly_)
        return;
    arm.told.nextDue = now;
    sampleRound(bench_, {&arm, 1});
    arm.trials.clear();
    spentEarly_ += Clock::now() - now;
}

void Sweep::beginRound(Renewable& workload, std::span<Arm> running) {
    Arm* const warming = firstWhere(running, [](const Arm& arm) { return !arm.failure; });
    if (!warming)
        return;
    workload.renew();
    // The device is kept at work until the round is due, so that it does not lower its clock. A long launch
    // is its own warm-up.
    if (warming->trials.empty() || warming->trials.back().hostTime() < roundSpacing) {
        Arm unrecorded{warming->setup};
        do {
            sampleRound(bench_, {&unrecorded, 1});
            unrecorded.trials.clear();
        } while (!unrecorded.failure && Clock::now() < roundStart_ + roundSpacing);
        warming->failure = unrecorded.failure;
    }
    roundStart_ = Clock::now();
    for (Arm& arm : running)
        ++arm.round;
}

void Sweep::sample(Renewable& workload, const std::function<void(double)>& progress, Nanoseconds patience) {
    const auto latestTime = [&](const Arm& arm) {
        return arm.failure ? HUGE_VAL : trialTime(bench_, arm.trials.back());
    };
    const auto start = roundStart_ = Clock::now();
    std::span<Arm> running = arms_;
    std::size_t turns = fewestTurns;
    std::size_t round = 0;
    for (std::size_t turn = 0;
         turn < turns && (turn < fewestRoundsForScatter || Clock::now() - start < patience); ++turn) {
        const double done = static_cast<double>(turn) / static_cast<double>(turns);
        progress(turn < turnsForAll ? 0 : done);
        // A slow kernel runs out of patience before it runs out of turns, and still needs its rounds.
        const double spent = std::chrono::duration<double>(Clock::now() - start) / patience;
        if (round + 1 < usualRounds &&
            std::max(done, spent) * usualRounds >= static_cast<double>(round + 1)) {
            ++round;
            beginRound(workload, running);
        }
        sampleRound(bench_, running, turn * 7);
        if (turn + 1 == turnsForAll) {
            double best = HUGE_VAL;
            for (const Arm& arm : arms_)
                best = std::min(best, latestTime(arm));
            const auto slow = std::stable_partition(arms_.begin(), arms_.end(), [&](const Arm& arm) {
                return arm.setup.local.empty() || latestTime(arm) < 2 * best;
            });
            running = {arms_.begin(), slow};
            const double affordable =
                std::chrono::duration<double, std::nano>(timeForEachSize).count() / best;
            turns = static_cast<std::size_t>(std::clamp<double>(affordable, fewestTurns, mostTurns));
        }
    }
    std::sort(arms_.begin(), arms_.end(), [](const Arm& a, const Arm& b) {
        return std::pair(itemsIn(a.setup.local), a.setup.local) <
               std::pair(itemsIn(b.setup.local), b.setup.local);
    });
}

} // namespace clgauge

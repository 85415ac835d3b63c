#include "worker/measure/tuning/sweep.h"

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

using namespace std::chrono_literals;

// Short launches are the noisier, so they get more rounds, until each size has had about this long.
constexpr std::size_t fewestRounds = 15;
constexpr std::size_t mostRoundsOfSweep = 63;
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

void Sweep::sample(const std::function<void(double)>& progress, Nanoseconds patience) {
    constexpr std::size_t fewestForMedian = 3;
    const auto latestTime = [&](const Arm& arm) {
        return arm.failure ? HUGE_VAL : trialTime(bench_, arm.trials.back());
    };
    const auto start = Clock::now();
    std::span<Arm> running = arms_;
    std::size_t rounds = fewestRounds;
    for (std::size_t round = 0;
         round < rounds && (round < fewestForMedian || Clock::now() - start < patience); ++round) {
        progress(round < roundsForAll ? 0 : static_cast<double>(round) / static_cast<double>(rounds));
        sampleRound(bench_, running, round * 7);
        if (round + 1 == roundsForAll) {
            double best = HUGE_VAL;
            for (const Arm& arm : arms_)
                best = std::min(best, latestTime(arm));
            const auto slow = std::stable_partition(arms_.begin(), arms_.end(), [&](const Arm& arm) {
                return arm.setup.local.empty() || latestTime(arm) < 2 * best;
            });
            running = {arms_.begin(), slow};
            const double affordable =
                std::chrono::duration<double, std::nano>(timeForEachSize).count() / best;
            rounds =
                static_cast<std::size_t>(std::clamp<double>(affordable, fewestRounds, mostRoundsOfSweep));
        }
    }
    std::sort(arms_.begin(), arms_.end(), [](const Arm& a, const Arm& b) {
        return std::pair(itemsIn(a.setup.local), a.setup.local) <
               std::pair(itemsIn(b.setup.local), b.setup.local);
    });
}

} // namespace clgauge

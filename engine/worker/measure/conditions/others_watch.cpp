#include "worker/measure/conditions/others_watch.h"

#include "system/sensors/sensor_summary.h"

#include <algorithm>
#include <thread>
#include <utility>

namespace clgauge {
namespace {

using namespace std::chrono_literals;

// Counters tick every 10 ms or so, and a utilisation is renewed about five times a second.
constexpr auto shortestLook = 200ms;
constexpr double manyDelayed = 0.4;

} // namespace

OthersWatch::OthersWatch(SensorLog& log, const protocol::Send& send, OthersPolicy policy, bool knownBusy)
    : log_(log), send_(send), policy_(policy), inUse_(knownBusy) {}

std::optional<double> OthersWatch::loadOfLast(std::chrono::milliseconds time) const {
    const auto now = SensorClock::now();
    const SensorHistory history = log_.between(now - time, now);
    const std::optional<double> load = std::max(utilisationIn(history), othersShareIn(history));
    // At its idle clock, a GPU can need a third of its time just to draw the screen.
    const Conditions state = conditionsIn(history);
    if (load && policy_.isGpu && state.clock && state.highestClock > 2 * *state.clock)
        return *load * *state.clock / *state.highestClock;
    return load;
}

// Some drivers are slow to start a kernel even when they are alone.
bool OthersWatch::delaysTell() const {
    return startsPromptly_ && falseAlarms_ < 2;
}

// A little utilisation in a pause may be what is left of clgauge's own.
std::optional<double> OthersWatch::shareSeen() const {
    return inUse_ || seen_ < 0.02 ? seen_ : std::nullopt;
}

bool OthersWatch::canAffordToWait() const {
    return paused_ < 2 * policy_.patience + (SensorClock::now() - born_) / 10;
}

// Ends as soon as the device is quiet. A thorough one also finds a program that works in bursts. Only the
// later half counts against the device, since some cards show clgauge's own work for a second.
void OthersWatch::pause(bool thorough) {
    const auto start = SensorClock::now();
    bool announced = false;
    std::optional<double> highest;
    for (auto now = start; now - start < policy_.patience; now = SensorClock::now()) {
        send_(protocol::Step{protocol::Phase::Run});
        if (now - start > policy_.patience / 4 && !std::exchange(announced, true))
            send_(protocol::Waiting{protocol::Wait::ForOthers});
        std::this_thread::sleep_for(now == start ? shortestLook : 40ms);
        seen_ = loadOfLast(shortestLook);
        if (now - start > policy_.patience * 5 / 8)
            highest = std::max(highest, seen_);
        if (!thorough && seen_ < policy_.busyShare)
            break;
    }
    if (thorough)
        seen_ = highest;
    if (announced)
        send_(protocol::Waiting{protocol::Wait::Over});
    inUse_ = seen_ >= policy_.busyShare;
    const auto length = SensorClock::now() - start;
    paused_ += length;
    nextPause_ = start + length + std::max<SensorClock::duration>(policy_.blindFor, 10 * length);
}

void OthersWatch::begin() {
    if (std::exchange(begun_, true))
        return;
    const auto now = SensorClock::now();
    if (!utilisationIn(log_.between(now - shortestLook, now))) {
        // A sensor that is still starting is asked with the first result.
        nextPause_ = inUse_ ? now + 10 * policy_.patience : now;
        return;
    }
    // Not the mean, in which a run that has just ended would still show.
    seen_ = loadOfLast(shortestLook);
    if (const auto latest = loadOfLast(60ms); latest && !inUse_)
        seen_ = std::min(seen_, latest);
    inUse_ = inUse_ && seen_ >= policy_.busyShare;
    nextPause_ = now + (inUse_ ? 10 * policy_.patience : policy_.blindFor);
    if (!inUse_ && seen_ >= policy_.busyShare)
        pause(false);
}

OthersWatch::Opinion OthersWatch::counted(const SampledTime& time) const {
    const auto from = std::min(time.start, time.end - shortestLook);
    const std::optional<double> share = othersShareIn(log_.between(from, time.end));
    // What a counter's last tick can add.
    const double error = 5ms / std::chrono::duration<double>(time.end - std::max(from, born_));
    return {share, share >= policy_.busyShare + error};
}

OthersWatch::Opinion OthersWatch::judgeByPausing(const SampledTime& time, std::optional<int> repeats) {
    // Set-ups that were sampled in turns share one judgement.
    if (time.end < judged_)
        return {shareSeen(), judgedBusy_};
    const bool delayed = time.delayed >= manyDelayed;
    const bool prompt = time.delayed && !delayed;
    const bool wasInUse = inUse_;
    const bool arrived = !inUse_ && delayed && delaysTell();
    const bool left = inUse_ && prompt && hadSign_ && canAffordToWait();
    // A short pause can miss a program, so it has the last word only where the figure is then measured again.
    const bool thorough = arrived && repeats != 0;
    if (arrived || left || SensorClock::now() >= nextPause_)
        pause(thorough);
    falseAlarms_ += thorough && !inUse_ ? 1 : 0;
    startsPromptly_ = startsPromptly_ || prompt;
    hadSign_ = inUse_ && (hadSign_ || delayed);
    // A program can come and go within a long measurement.
    const bool visited = arrived && time.end - time.start > policy_.patience;
    judged_ = SensorClock::now();
    judgedBusy_ = inUse_ || visited || (wasInUse && !left);
    return {shareSeen(), judgedBusy_, inUse_ != wasInUse || (arrived && !thorough)};
}

OthersWatch::Opinion OthersWatch::judge(const SampledTime& time, std::optional<int> repeats) {
    log_.catchUp(time.end);
    Opinion opinion = counted(time);
    if (opinion.busy) {
        hadSign_ = true;
        opinion.worthRepeating = repeats && !inUse_ && canAffordToWait();
        if (opinion.worthRepeating)
            pause(false);
        return opinion;
    }
    if (!utilisationIn(log_.between(time.end - shortestLook, time.end))) {
        // A sensor that has fallen silent does not clear the device.
        inUse_ = inUse_ && !opinion.share && seen_;
        return inUse_ ? Opinion{seen_, true} : opinion;
    }
    Opinion byPausing = judgeByPausing(time, repeats);
    byPausing.share = std::max(byPausing.share, opinion.share);
    return byPausing;
}

OthersWatch::Opinion OthersWatch::judgeSoFar(const SampledTime& time) const {
    const Opinion opinion = counted(time);
    const bool byPausing = utilisationIn(log_.between(time.end - shortestLook, time.end)).has_value();
    if (opinion.busy || !byPausing)
        return opinion;
    return {std::max(opinion.share, shareSeen()), inUse_ || (time.delayed >= manyDelayed && delaysTell())};
}

} // namespace clgauge

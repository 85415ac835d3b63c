#include "worker/measure/conditions/condition_watch.h"

#include "model/pci_address.h"
#include "rules/chip.h"
#include "system/machine/system_root.h"
#include "system/sensors/device_sensors.h"
#include "system/sensors/sensor_summary.h"
#include "text/lists.h"

#include <thread>
#include <utility>

namespace clgauge {
namespace {

using namespace std::chrono_literals;

constexpr int mostRepeats = 2;
constexpr auto longestRepeated = 15s;

OthersPolicy othersPolicyFor(const Device& device) {
    if (isHostProcessor(device))
        return {.busyShare = 0.1, .isGpu = false};
    // NVIDIA's cards give programs turns, which shows in every launch. Others can run them side by side.
    return pciVendorOf(device) == PciVendor::Nvidia ? OthersPolicy{.blindFor = 10s} : OthersPolicy{};
}

} // namespace

ConditionWatch::ConditionWatch(const protocol::Target& target, const CoreAllowance& cores,
                               const protocol::Send& send)
    : send_(send), cores_(isHostProcessor(target.device) ? std::optional(cores) : std::nullopt),
      log_(cores_ ? cpuSensors(target.device, systemRoot(), cores) : gpuSensors(target.device, systemRoot())),
      others_(log_, send, othersPolicyFor(target.device), target.busy) {}

void ConditionWatch::repeatIfDisturbed(const std::function<void()>& measure) {
    said_.clear();
    for (int repeats = 0;; ++repeats) {
        saidEarlier_ = said_.size();
        attempt_ = Attempt{repeats};
        try {
            measure();
        } catch (...) {
            attempt_.reset();
            throw;
        }
        const Attempt ended = *std::exchange(attempt_, std::nullopt);
        if (!ended.dropped)
            return;
        // The next attempt may settle on other local sizes.
        send_(protocol::Sampled{mapped(ended.sampled, [](const LocalSize& size) {
            return Result{.localSize = size, .status = Status::Cancelled};
        })});
    }
}

bool ConditionWatch::passes(const protocol::Message& message) {
    if (!attempt_)
        return true;
    if (const auto* sampled = std::get_if<protocol::Sampled>(&message)) {
        for (const Result& result : sampled->results)
            addOnce(attempt_->sampled, result.localSize);
    }
    const auto* measured = std::get_if<protocol::Measured>(&message);
    const bool figure = measured && measured->result.value;
    // A user's kernel sends its outputs between the sampling and the figures.
    const bool output = std::holds_alternative<protocol::OutputBlock>(message) ||
                        std::holds_alternative<protocol::OutputListed>(message);
    if (figure || output) {
        attempt_->delivered = !attempt_->dropped;
        return attempt_->delivered;
    }
    if (!measured && !std::holds_alternative<protocol::Found>(message))
        return true;
    if (measured && measured->result.headline && attempt_->dropped)
        return false;
    std::string line = toLine(message);
    if (placeIn(said_, line) < saidEarlier_)
        return false;
    said_.push_back(std::move(line));
    return true;
}

OthersWatch::Opinion ConditionWatch::judge(const SampledTime& time) {
    const bool open = attempt_ && !attempt_->delivered && attempt_->repeats < mostRepeats &&
                      SensorClock::now() - attempt_->start < longestRepeated;
    const OthersWatch::Opinion others =
        others_.judge(time, open ? std::optional(attempt_->repeats) : std::nullopt);
    if (open && others.worthRepeating)
        attempt_->dropped = true;
    return others;
}

void ConditionWatch::describe(const SampledTime& time, const OthersWatch::Opinion& others,
                              Result& result) const {
    result.conditions = conditionsIn(log_.between(time.start, time.end));
    result.conditions.othersShare = others.share;
    if (others.busy)
        addOnce(result.marks, Mark::Busy);
    if (!cores_ || cores_->online <= 0)
        return;
    result.conditions.coresAllowed = cores_->allowed;
    result.conditions.cores = cores_->online;
    if (cores_->allowed < cores_->online)
        addOnce(result.marks, Mark::Restricted);
}

void ConditionWatch::conclude(const SampledTime& time, Result& result) {
    if (!attempt_ || !attempt_->dropped)
        describe(time, judge(time), result);
}

void ConditionWatch::describeSoFar(const SampledTime& time, Result& result) const {
    describe(time, others_.judgeSoFar(time), result);
}

void ConditionWatch::addSeries(const SampledTime& time, double operations, Result& result) const {
    const SensorHistory history = log_.between(time.start, time.end);
    Conditions& conditions = result.conditions;
    conditions.readings = seriesIn(history, time.start, time.end);
    conditions.energy = energyIn(history, time.start, time.end);
    if (conditions.energy && operations > 0)
        conditions.workPerJoule = 1e-9 * operations / *conditions.energy;
}

std::optional<std::uint64_t> ConditionWatch::freeMemory() {
    // A source may read it less often than the rest.
    const auto asked = SensorClock::now();
    if (!freeMemoryIn(log_.between(asked - 1s, asked)))
        return std::nullopt;
    std::this_thread::sleep_for(150ms);
    return freeMemoryIn(log_.between(asked, SensorClock::now()));
}

} // namespace clgauge

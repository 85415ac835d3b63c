#include "recording/log/device_clock.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace clgauge::logged {
namespace {

constexpr std::size_t mostSpans = 2048;
/// Two crystals differ by less than one part in this many.
constexpr std::int64_t driftParts = 10'000;
/// On Apple silicon, the framework counts ticks of 24 MHz and calls them nanoseconds.
constexpr double appleTick = 125.0 / 3;

} // namespace

void DeviceClock::add(const Bounds& bounds) {
    const std::int64_t slot = bounds.began / stretch_;
    auto span = spans_.end();
    if (!spans_.empty() && spans_.back().began / stretch_ >= slot)
        span = spans_.back().began / stretch_ == slot
                   ? span - 1
                   : std::partition_point(spans_.begin(), spans_.end(),
                                          [&](const Bounds& other) { return other.began / stretch_ < slot; });
    if (span == spans_.end() || span->began / stretch_ != slot) {
        spans_.insert(span, bounds);
        return;
    }
    if (bounds.began.count() - bounds.queued > span->began.count() - span->queued) {
        span->began = bounds.began;
        span->queued = bounds.queued;
    }
    if (bounds.seen.count() - bounds.ended < span->seen.count() - span->ended) {
        span->seen = bounds.seen;
        span->ended = bounds.ended;
    }
}

void DeviceClock::learn(const Completed& command) {
    add({command.began, command.stamps.front(), command.seen, command.stamps.back()});
    while (spans_.size() > mostSpans) {
        stretch_ *= 2;
        for (const Bounds& bounds : std::exchange(spans_, {}))
            add(bounds);
    }
}

// However late a driver stamps, nothing is queued before its call, or ends after it was seen to.
void DeviceClock::judgeRate() {
    const Bounds& first = spans_.front();
    const Bounds& last = spans_.back();
    const auto rate = [](Time host, std::int64_t device, double otherwise) {
        return host > std::chrono::milliseconds(5) && device > 0
                   ? static_cast<double>(host.count()) / static_cast<double>(device)
                   : otherwise;
    };
    const double least = rate(last.began - first.seen, last.queued - first.ended, 0);
    const double most = rate(last.seen - first.began, last.ended - first.queued, HUGE_VAL);
    const auto allows = [&](double candidate) { return least <= candidate * 1.1 && candidate <= most * 1.1; };
    countsAppleTicks_ = !allows(1) && allows(appleTick) && least > appleTick / 2;
    runsOff_ = !allows(1) && !countsAppleTicks_;
}

std::int64_t DeviceClock::scaled(std::int64_t stamp) const {
    if (!countsAppleTicks_)
        return stamp;
    constexpr std::int64_t mostTicks = std::int64_t{1} << 52;
    return std::clamp(stamp - spans_.front().queued, -mostTicks, mostTicks) * 125 / 3;
}

void DeviceClock::settle() {
    if (spans_.empty())
        return;
    judgeRate();
    for (Bounds& span : spans_)
        span.offset = span.began.count() - scaled(span.queued);
    // A stretch whose stamps all came late learns from its neighbour, unless the clock has really jumped.
    const auto tighten = [&](Bounds& span, const Bounds& neighbour) {
        const std::int64_t drifted =
            neighbour.offset - std::abs((span.began - neighbour.began).count()) / driftParts;
        if (drifted <= span.seen.count() - scaled(span.ended))
            span.offset = std::max(span.offset, drifted);
    };
    for (std::size_t index = 1; index < spans_.size(); ++index)
        tighten(spans_[index], spans_[index - 1]);
    for (std::size_t index = spans_.size() - 1; index > 0; --index)
        tighten(spans_[index - 1], spans_[index]);
}

std::int64_t DeviceClock::offsetAt(Time when) const {
    const auto after = std::partition_point(spans_.begin(), spans_.end(),
                                            [&](const Bounds& span) { return span.began <= when; });
    if (after == spans_.begin())
        return after->offset;
    const auto before = after - 1;
    if (after == spans_.end())
        return before->offset;
    const auto apart = static_cast<double>((after->began - before->began).count());
    const double change = static_cast<double>(after->offset) - static_cast<double>(before->offset);
    // Across a jump, each side keeps its own.
    if (std::abs(change) > apart / 100 + 1e4)
        return when / stretch_ == after->began / stretch_ ? after->offset : before->offset;
    return before->offset +
           std::llround(change * static_cast<double>((when - before->began).count()) / apart);
}

std::optional<Stamps> DeviceClock::place(const Completed& command) const {
    const auto since = [&](std::size_t point) {
        return Time(scaled(command.stamps[point]) - scaled(command.stamps[2]));
    };
    const Time duration = since(3);
    if (spans_.empty() || duration > (command.seen - command.began) * 3 / 2 + std::chrono::milliseconds(1))
        return std::nullopt;
    // The host's bounds are certain, and the offset is not.
    const auto startBy = [&](Time when) {
        const Time latest = std::max(command.began, command.seen - duration);
        return std::clamp(Time(scaled(command.stamps[2]) + offsetAt(when)), command.began, latest);
    };
    const Time started = startBy(startBy(command.began));
    return Stamps{std::max(started + since(0), command.began), std::max(started + since(1), command.began),
                  started, started + duration};
}

} // namespace clgauge::logged

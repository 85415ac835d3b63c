#include "system/sensors/sensor_log.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace clgauge {

struct SensorLog::Source {
    static constexpr std::chrono::milliseconds promptly{20};
    static constexpr std::size_t mostReadings = 4096;

    std::mutex mutex;
    std::condition_variable changed;
    std::vector<LoggedValues> readings;
    bool awake = true;
    bool ended = false;
    bool wanted = false;
    bool prompt = false; ///< Whether it is open, and has met the last request in time or needed little since.

    void work(const SensorOpener& open) {
        const std::unique_ptr<Sensor> sensor = open();
        std::unique_lock lock(mutex);
        while (sensor && !ended) {
            wanted = false;
            lock.unlock();
            const auto start = SensorClock::now();
            LoggedValues values{sensor->read(), start};
            const auto cost = SensorClock::now() - start;
            lock.lock();
            prompt = cost < promptly;
            add(std::move(values));
            changed.notify_all();
            // A costly source is read less often.
            const auto pause =
                std::clamp<SensorClock::duration>(5 * cost, sensor->period(), std::chrono::milliseconds(200));
            changed.wait_for(lock, pause, [&] { return wanted || ended; });
            changed.wait(lock, [&] { return awake || ended; });
        }
    }

    void add(LoggedValues values) {
        if (!readings.empty())
            values.interval = values.time - readings.back().time;
        readings.push_back(std::move(values));
        if (readings.size() >= mostReadings)
            thin();
    }

    // The newest half stays whole. The rest is spread evenly over its time, with at most half as many.
    void thin() {
        const auto newest = readings.begin() + mostReadings / 2;
        const auto spacing = (newest->time - readings.front().time) / (mostReadings / 4);
        std::vector<LoggedValues> kept;
        for (auto reading = readings.begin(); reading != readings.end(); ++reading) {
            if (reading >= newest || kept.empty() ||
                (reading->time - kept.front().time) / spacing !=
                    (kept.back().time - kept.front().time) / spacing)
                kept.push_back(std::move(*reading));
        }
        readings = std::move(kept);
    }
};

SensorLog::SensorLog(const std::vector<SensorOpener>& openers) {
    for (const SensorOpener& open : openers) {
        const auto source = sources_.emplace_back(std::make_shared<Source>());
        std::thread([source, open] {
            try {
                source->work(open);
            } catch (const std::exception&) {
                // Its readings end here, and the measurement goes on without them.
            }
        }).detach();
    }
}

SensorLog::~SensorLog() {
    for (const auto& source : sources_) {
        const std::scoped_lock lock(source->mutex);
        source->ended = true;
        source->changed.notify_all();
    }
}

void SensorLog::setAwake(bool awake) {
    for (const auto& source : sources_) {
        const std::scoped_lock lock(source->mutex);
        source->awake = awake;
        source->changed.notify_all();
    }
}

void SensorLog::catchUp(SensorClock::time_point time) {
    const auto settled = [&](const Source& source) {
        return !source.prompt || source.readings.back().time >= time;
    };
    for (const auto& source : sources_) {
        const std::scoped_lock lock(source->mutex);
        source->wanted = !settled(*source);
        source->changed.notify_all();
    }
    const auto limit = SensorClock::now() + Source::promptly;
    for (const auto& source : sources_) {
        std::unique_lock lock(source->mutex);
        if (!source->changed.wait_until(lock, limit, [&] { return settled(*source); }))
            source->prompt = false;
    }
}

SensorHistory SensorLog::between(SensorClock::time_point from, SensorClock::time_point to) const {
    SensorHistory history;
    for (const auto& source : sources_) {
        const std::scoped_lock lock(source->mutex);
        const std::vector<LoggedValues>& all = source->readings;
        const auto first = std::ranges::lower_bound(all, from, {}, &LoggedValues::time);
        auto last = std::ranges::lower_bound(all, std::max(from, to), {}, &LoggedValues::time);
        if (last != all.end() && last->time - to < std::chrono::milliseconds(100))
            ++last;
        history.emplace_back(first, last);
    }
    return history;
}

} // namespace clgauge

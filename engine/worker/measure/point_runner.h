#pragma once

#include "worker/measure/bench/failure.h"
#include "worker/measure/sampling/sampling.h"
#include "worker/measure/tuning/calibration.h"

#include <map>
#include <string>

namespace clgauge {

/// Measures the points of one case, and sends their results. The first point is the headline, and the others
/// take over its local size.
class PointRunner {
public:
    /// With `again`, a point gets one more round as that recipe says. Throws what opening the queues throws.
    PointRunner(Bench& bench, const Definition& definition, const Case& job,
                std::optional<protocol::Recipe> again = std::nullopt);

    /// `share` is the part of the case that this point makes up. Throws Unsupported, WrongOutput or
    /// cl::Error.
    void measure(const Point& point, bool headline, Interval share);

    /// The result that was being worked on, for a failure to be recorded against.
    const Result& inHand() const { return inHand_; }

private:
    Calibrated prepare(const Point& point);
    void adopt(const Calibrated& calibrated);
    void repeat(const Point& point, const protocol::Recipe& recipe);
    void begin(const LocalSize& local, double progress);
    void measureAt(const Calibrated& calibrated, const LocalSize& local);
    void sampleAndSend(const Setup& setup);
    void sampleSustained(const Setup& setup);
    void sustain(Arm& arm);
    void sweep(Calibrated calibrated);
    /// Whether the point's time follows the device's clock, and nothing of the host.
    bool clocked() const;
    Effort effort() const;

    Bench& bench_;
    const Definition& definition_;
    const Case& job_;
    const std::optional<protocol::Recipe> again_;
    protocol::Recipe recipe_; ///< Of the point in hand.
    Queues queues_;
    std::optional<Queues> reference_; ///< In-order for a queue study; without profiling for its cost.
    Result inHand_;
    Interval share_;
    Timer timer_ = Timer::Device;
    std::map<std::string, Timer> curveTimers_; ///< Of the first point of each series.
    bool attempt_ = false;
    bool hasFallback_ = false;
    bool sustainedToo_ = false;
    std::optional<LocalSize> tuned_;
    std::size_t lastScale_ = 0;
};

} // namespace clgauge

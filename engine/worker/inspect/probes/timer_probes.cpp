#include "worker/inspect/probes/probe.h"

#include "text/figures.h"
#include "worker/inspect/probes/timer_step.h"
#include "worker/measure/bench/failure.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

using namespace std::chrono_literals;

/// A launch by the device's timer, and the host's clock on either side of it.
struct Reading {
    Clock::time_point before;
    TimerInterval device;
    Clock::time_point after;
};

double nanoseconds(Clock::duration duration) {
    return std::chrono::duration<double, std::nano>(duration).count();
}

/// Launches without a pause, since some timers stop while the device sleeps.
std::vector<Reading> readTimer(Testbed& testbed, Clock::duration period) {
    constexpr std::size_t fewestLaunches = 64;
    const cl::Queue queue(testbed.bench().context(), CL_QUEUE_PROFILING_ENABLE);
    const cl::Kernel advance(testbed.program(), "advance");
    const cl::Memory word = testbed.poisoned(1);
    advance.setArguments(word, cl_uint{1});
    cl_uint expected = Testbed::poison;
    std::vector<Reading> readings;
    const auto start = Clock::now();
    while (Clock::now() - start < (readings.size() < fewestLaunches ? 10 * period : period) ||
           readings.size() < 4) {
        testbed.bench().step(protocol::Phase::Run);
        const auto before = Clock::now();
        const cl::Event event = queue.launch(advance, {1}, {1});
        queue.finish();
        const auto after = Clock::now();
        const cl::Timestamps times = cl::timestampsOf(event);
        if (!times.started || !times.ended)
            throw WrongOutput("A finished launch lacks timestamps.");
        readings.push_back({before, {*times.started, *times.ended}, after});
        expected = expected * 31 + 1;
    }
    expectWords(testbed.read(word, 1), {expected});
    return readings;
}

void observeResolution(Testbed& testbed, Claim& claim) {
    std::vector<TimerInterval> intervals;
    for (const Reading& reading : readTimer(testbed, 100ms))
        intervals.push_back(reading.device);
    const std::optional<double> step = timerStep(intervals);
    if (!step)
        throw WrongOutput(fmt::format("The timer hardly moved in {} launches.", intervals.size()));

    const auto claimed = static_cast<double>(testbed.device().number("CL_DEVICE_PROFILING_TIMER_RESOLUTION"));
    claim.observed = fmt::format("Timestamps move in steps of {:.0f} ns.", *step);
    if (claimed == 0)
        claim.agreement = Agreement::Unknown;
    else
        claim.agreement = *step <= 1.5 * claimed ? Agreement::Holds : Agreement::Broken;
}

void observeScale(Testbed& testbed, Claim& claim) {
    // Leaves room for a timer that ticks only every 16 ms.
    constexpr double tolerance = 0.1;
    const std::vector<Reading> readings = readTimer(testbed, 200ms);
    const auto few = static_cast<std::ptrdiff_t>(readings.size() / 16 + 1);
    const auto quicker = [](const Reading& a, const Reading& b) {
        return a.after - a.before < b.after - b.before;
    };
    const Reading& early = *std::min_element(readings.begin(), readings.begin() + few, quicker);
    const Reading& late = *std::min_element(readings.end() - few, readings.end(), quicker);
    if (late.device.ended <= early.device.ended)
        throw WrongOutput("The timer stands still or runs backwards.");

    // However busy the host is, the true time between the two ends lies within these bounds.
    const double least = nanoseconds(late.before - early.after);
    const double most = nanoseconds(late.after - early.before);
    const auto counted = static_cast<double>(late.device.ended - early.device.ended);
    const double host = (least + most) / 2;
    claim.observed =
        fmt::format("Counts {} ns in each nanosecond of the host's clock.", formatNumber(counted / host));
    if (counted >= least * (1 - tolerance) && counted <= most * (1 + tolerance))
        claim.agreement = Agreement::Holds;
}

} // namespace

Probes timerProbes(const DeviceFacts& device) {
    const auto resolution = numberOf(device.properties(), "CL_DEVICE_PROFILING_TIMER_RESOLUTION");
    const Agreement onFailure =
        device.advertises(CL_QUEUE_PROFILING_ENABLE) ? Agreement::Broken : Agreement::Unknown;
    return {{{"timer.resolution", "Timer resolution",
              resolution ? fmt::format("{} ns", *resolution) : "No usable answer", "", onFailure},
             observeResolution},
            {{"timer.scale", "Timer scale", "Nanoseconds", "", onFailure}, observeScale}};
}

} // namespace clgauge

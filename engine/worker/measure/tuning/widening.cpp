#include "worker/measure/tuning/widening.h"

#include "worker/measure/trials/lanes.h"
#include "worker/measure/tuning/tuning.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <optional>
#include <utility>

namespace clgauge {
namespace {

// Doubling gives a device with room to spare up to twice the rate, and a full one nothing.
constexpr double leastGain = 1.15;
// About what keeps one compute unit busy, and what leaves no doubt of it.
constexpr std::size_t busyItemsInUnit = 256;
constexpr std::size_t ampleItemsInUnit = 1024;

std::size_t itemsOf(Workload& workload) {
    return workload.commands().front().launch.global.front();
}

void doubleWhileGaining(Bench& bench, Calibrated& calibrated, const Queues& queues, std::size_t mostItems) {
    std::optional<std::size_t>& widening = bench.experience.widening;
    const std::optional<std::size_t> known = widening;
    const std::size_t first = calibrated.scale;
    double speed = speedOf(bench, calibrated, queues);
    double work = calibrated.workload->work().amount();
    for (std::size_t factor = 2; 2 * itemsOf(*calibrated.workload) <= mostItems; factor *= 2, work *= 2) {
        if (std::chrono::duration<double, std::nano>(2 * work / speed) > longestBatch)
            return;
        // More scale, with room for as many more work-items, leaves each of them the same work.
        widening = factor * known.value_or(1);
        Calibrated wider{calibrated.variant, factor * first,
                         makeLanes(bench, *calibrated.variant, factor * first), calibrated.limits,
                         calibrated.local};
        widening = known;
        const double earlier = std::exchange(speed, speedOf(bench, wider, queues));
        // The first rounds come before any more work-items.
        if (itemsOf(*wider.workload) == itemsOf(*calibrated.workload))
            continue;
        if (speed < leastGain * earlier)
            return;
        calibrated = std::move(wider);
    }
}

void reportWidening(Bench& bench, std::size_t items) {
    bench.reportOnce(
        {.kind = "launch-widened",
         .severity = Severity::Note,
         .message = fmt::format("The rate rose up to {} work-items, far more than its count of compute units "
                                "({}) suggests. clgauge widened its launches.",
                                items, bench.device().computeUnits()),
         .advice = "Do not size launches by this driver's CL_DEVICE_MAX_COMPUTE_UNITS."});
}

} // namespace

void widen(Bench& bench, Calibrated& calibrated, const Queues& queues) {
    std::optional<std::size_t>& widening = bench.experience.widening;
    const std::optional<std::size_t> known = widening;
    const std::size_t reported = bench.device().computeUnits();
    const std::size_t before = itemsOf(*calibrated.workload);
    // One check serves for all ample launches. What a small one shows is true of its own kernel only.
    const bool ample = before >= ampleItemsInUnit * std::max<std::size_t>(reported * known.value_or(1), 16);
    if (bench.device().isCpu() || (known && ample))
        return;

    // Each work-item has a word of output.
    const std::size_t mostItems = std::min<std::size_t>(bench.largestBuffer(8) / 4, 1 << 23);
    doubleWhileGaining(bench, calibrated, queues, mostItems);
    const std::size_t items = itemsOf(*calibrated.workload);
    if (items == before) {
        if (ample)
            widening = 1;
        return;
    }

    // Where the rate stops rising the device is only just full, and a last wave that is half empty still
    // costs much. The same work is therefore dealt to as many work-items as a true count would have given.
    const std::size_t mostWidening = std::bit_floor(mostItems / mostItemsInUnit / reported);
    const std::size_t shown = std::bit_floor(items / busyItemsInUnit / reported);
    widening = std::max(known.value_or(1), std::min(shown, mostWidening));
    calibrated.workload = makeLanes(bench, *calibrated.variant, calibrated.scale);
    runTrial(bench, {calibrated.workload.get(), &queues, calibrated.local});
    if (items > reported * mostItemsInUnit)
        reportWidening(bench, items);
}

} // namespace clgauge

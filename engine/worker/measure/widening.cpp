#include "worker/measure/widening.h"

#include "worker/measure/lanes.h"
#include "worker/measure/tuning.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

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
    const std::size_t mostWidening =
        std::bit_floor(std::max<std::size_t>(mostItems / (reported * mostItemsInUnit), 1));
    std::size_t factor = known.value_or(1);
    std::size_t items = before;
    for (double speed = speedOf(bench, calibrated, queues); 2 * items <= mostItems; items *= 2, factor *= 2) {
        const std::chrono::duration<double, std::nano> time(calibrated.workload->work().amount() / speed);
        if (2 * time > longestBatch)
            break;
        // Twice the scale, with room for twice the work-items, leaves each of them the same work.
        widening = 2 * factor;
        Calibrated wider{calibrated.variant, 2 * calibrated.scale, nullptr, calibrated.limits,
                         calibrated.local};
        wider.workload = makeLanes(bench, *wider.variant, wider.scale);
        widening = known;
        const double widerSpeed = itemsOf(*wider.workload) > items ? speedOf(bench, wider, queues) : 0;
        if (widerSpeed < leastGain * speed)
            break;
        speed = widerSpeed;
        calibrated = std::move(wider);
    }
    if (items == before) {
        if (ample)
            widening = 1;
        return;
    }

    // Where the rate stops rising the device is only just full, and a last wave that is half empty still
    // costs much. The same work is therefore dealt to as many work-items as a true count would have given.
    const std::size_t shown = std::bit_floor(items / busyItemsInUnit / reported);
    widening = std::max(known.value_or(1), std::min(shown, mostWidening));
    calibrated.workload = makeLanes(bench, *calibrated.variant, calibrated.scale);
    runTrial(bench, {calibrated.workload.get(), &queues, calibrated.local});
    if (items > reported * mostItemsInUnit)
        reportWidening(bench, items);
}

} // namespace clgauge

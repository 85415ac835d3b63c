#include "worker/measure/bench/group_retry.h"

#include "model/spec/error_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace clgauge {
namespace {

LocalSize nextSmaller(LocalSize size, std::size_t dimensions) {
    // What the driver chose is not known.
    if (size.empty())
        return fitted({64}, dimensions);
    *std::max_element(size.begin(), size.end()) /= 2;
    return size;
}

} // namespace

LocalSize launchShrinking(Bench& bench, const LaunchLimits& limits, LocalSize size,
                          const std::function<void(const LocalSize&)>& launch) {
    std::optional<Finding> finding;
    while (true) {
        try {
            launch(size);
            break;
        } catch (const cl::GroupRefused& refusal) {
            finding = {.kind = "group-refused",
                       .message = refusalReason(bench, size, refusal) + " clgauge used smaller groups.",
                       .advice = "Do not rely on this driver's CL_KERNEL_WORK_GROUP_SIZE. Retry a refused "
                                 "launch with a smaller local size.",
                       .call = refusal.call(),
                       .error = errorName(refusal.code())};
            do
                size = nextSmaller(size, limits.dimensions);
            while (itemsIn(size) > 1 && !brokenRule(size, limits).empty());
            if (itemsIn(size) == 0 || !brokenRule(size, limits).empty())
                throw;
        }
    }
    if (finding)
        bench.reportOnce(std::move(*finding));
    return size;
}

std::string refusalReason(const Bench& bench, const LocalSize& size, const cl::GroupRefused& refusal) {
    return fmt::format("The driver refuses {}: {}",
                       size.empty() ? "the local size that it chose itself"
                                    : fmt::format("local size {}, which its limits allow", toString(size)),
                       bench.context().explain(refusal));
}

} // namespace clgauge

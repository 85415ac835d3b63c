#include "kernel/setup/candidates.h"

#include "kernel/setup/setup_sizes.h"
#include "text/input_error.h"

namespace clgauge {

std::vector<LocalSizeRequest> requestsFor(const KernelSetup& setup, const WhereConditions& conditions,
                                          std::size_t combination,
                                          const std::vector<LocalSizeRequest>& sizes) {
    if (!setup.local.empty())
        return localSizesOf(setup, combination);
    if (sizes.empty())
        return {{LocalSizeChoice::Auto}};
    std::vector<LocalSizeRequest> requests = sizes;
    std::erase_if(requests, [&](const LocalSizeRequest& request) {
        const bool single =
            request.choice == LocalSizeChoice::Fixed || request.choice == LocalSizeChoice::Driver;
        return single && !conditions.allow(combination, request.size);
    });
    return requests;
}

std::vector<std::size_t> combinationsToTry(const KernelSetup& setup,
                                           const std::vector<LocalSizeRequest>& sizes) {
    std::vector<std::size_t> left = *validCombinations(setup);
    if (setup.where.empty() || !setup.local.empty() || sizes.empty())
        return left;
    const WhereConditions conditions(setup);
    std::erase_if(left, [&](std::size_t combination) {
        return requestsFor(setup, conditions, combination, sizes).empty();
    });
    if (left.empty())
        throw InputError("The conditions rule out every local size that was asked for.");
    return left;
}

} // namespace clgauge

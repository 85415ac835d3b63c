#pragma once

#include "kernel/setup/combinations.h"

#include <vector>

// What a search has to try. `sizes` are the plan's, and empty for auto.
namespace clgauge {

/// The local sizes to ask of one combination, without those that the conditions rule out.
std::vector<LocalSizeRequest> requestsFor(const KernelSetup& setup, const WhereConditions& conditions,
                                          std::size_t combination,
                                          const std::vector<LocalSizeRequest>& sizes);

/// The valid combinations that have any. Throws InputError, also where none has.
std::vector<std::size_t> combinationsToTry(const KernelSetup& setup,
                                           const std::vector<LocalSizeRequest>& sizes);

} // namespace clgauge

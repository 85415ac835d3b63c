#pragma once

#include "model/plan.h"
#include "report/sharing/shareable.h"

#include <map>
#include <string>
#include <string_view>

namespace clgauge {

/// The kernel's names, sizes, arguments and digests. Of one that was `measured`, the other kernels of its
/// source count as source.
KernelPlan shareable(const KernelPlan& kernel, bool measured, const ShareableWords& words,
                     Disclosure disclosure);

/// Each combinationName() that a run of a user's kernel has a result for, with the one that it has in an
/// export.
std::map<std::string, std::string> shareableCombinations(const Run& run, Disclosure disclosure);

/// Of a compiler's log, its errors, warnings and notes, with files by their names alone. They quote the
/// source.
std::string shareableDiagnostics(std::string_view log);

} // namespace clgauge

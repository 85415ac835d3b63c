#pragma once

#include "kernel/outputs/answers.h"
#include "model/result.h"

#include <vector>

namespace clgauge {

/// Finds the outputs that hold a partial sum for each work-group: they differ between launches, but most
/// agree in their sums. Notes that in Result::checks, and gives launches that now agree one Result::answer.
/// `launches` are all of one kernel, and `summed` grows by what is found.
void recognisePartialSums(const std::vector<Result*>& launches, const Answers& answers,
                          Answers::Summed& summed);

} // namespace clgauge

#pragma once

#include "analysis/charts/row_plots.h"
#include "model/run.h"

#include <string>
#include <vector>

namespace clgauge {

enum class Topic { Memory, Queues, WorkGroups, Caches, Throttling, Roofline };

/// An answer in a sentence, with what supports it.
struct Verdict {
    Topic topic = Topic::Queues;
    std::string device;
    std::string benchmark;
    Severity severity = Severity::Note;
    std::string sentence;
    std::vector<std::string> evidence; ///< A line each: a mode's gain, or an invalid size with its rule.
    QueueMode queue;                   ///< With the benchmark, the row that it is about.
    RowPlot plot = RowPlot::Samples;   ///< What shows it.
};

/// Every verdict that the results support, the most useful first.
std::vector<Verdict> verdictsOf(const Run& run);

/// What the results show to be wrong with a device's claims, such as an out-of-order queue that gains
/// nothing. The supervisor adds these to the run when the device is done.
std::vector<Finding> findingsFromResults(const Run& run, const Device& device);

} // namespace clgauge

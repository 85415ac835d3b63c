#pragma once

#include "model/run.h"

#include <cstddef>
#include <map>
#include <optional>

namespace clgauge {

/// The queue mode that did best, and how many times as fast it was as one in-order queue.
struct BestMode {
    QueueMode mode; ///< In-order where none was faster.
    double gain = 1;
};

struct BatchedLaunches {
    std::size_t batch = 0;
    double microseconds = 0; ///< Of each launch.
};

/// What benchmarks say of a device, where it bears on a program's habits.
struct KnownFigures {
    std::optional<double> roundTrip; ///< Of an empty launch and its wait, in µs.
    std::optional<BatchedLaunches> batched;
    std::optional<BestMode> overlap;  ///< For small independent kernels.
    std::optional<BestMode> pipeline; ///< For chunks that are uploaded, processed and downloaded.
    /// GB/s of copies to and from pinned memory by their size in bytes, in the slower direction.
    std::map<double, double> pinned;

    /// Takes from the run what is still missing. Figures that were disturbed are passed over.
    void addMissing(const Run& run, const Device& device);
    bool complete() const { return roundTrip && batched && overlap && pipeline && pinned.size() > 1; }
};

} // namespace clgauge

#pragma once

#include "analysis/recording/recording_tables.h"

#include <memory>
#include <string>
#include <vector>

namespace clgauge {

struct NamedRecording {
    std::string label; ///< Such as its file's name.
    std::shared_ptr<const Recording> recording;
};

enum class KernelTrend {
    Faster,
    Slower,
    Same,      ///< Within 5%.
    Unclear,   ///< The launches are too few, or vary too much.
    OtherWork, ///< The global sizes differ, so its times say nothing of its speed.
    OnlyBefore,
    OnlyAfter
};

/// A kernel's launches on all devices of one recording.
struct KernelSide {
    std::uint64_t launches = 0;
    Nanoseconds total{};
    /// The median. With several global sizes, the mean of their medians, weighted by the launches before.
    Nanoseconds launch{};
    std::string localSizes;
};

struct KernelChange {
    std::string name;
    KernelSide before;
    KernelSide after;
    std::optional<double> speedup; ///< The launch before, over the launch after.
    KernelTrend trend = KernelTrend::Same;
};

struct RecordingComparison {
    NamedRecording before;
    NamedRecording after;
    std::string answer;                ///< A sentence or two.
    std::vector<std::string> cautions; ///< What else differs: the program, the device, the driver.
    std::vector<KernelChange> kernels; ///< The largest change of total time first.
};

RecordingComparison compareRecordings(NamedRecording before, NamedRecording after);

/// "faster", "other-work": in JSON and CSV. Scripts depend on these names.
std::string_view trendName(KernelTrend trend);

/// "kernels", and "totals" for the whole program. No row has a TimeRow::kernel.
std::vector<TimeTable> tablesOf(const RecordingComparison& comparison);

} // namespace clgauge

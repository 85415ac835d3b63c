#pragma once

#include "model/recording.h"

#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// Where the time went, in a sentence or two. Every view opens with it.
std::string answerOf(const Recording& recording);

/// "20,002 commands on NVIDIA H100, exit status 0".
std::string bylineOf(const Recording& recording);

struct TimeShare {
    std::string title;
    Nanoseconds time{};
    bool idle = true; ///< False for the part in which a device was busy, which comes first.
};

/// The program's elapsed time in parts that add up to it, for one stacked bar. None is empty.
std::vector<TimeShare> timeSharesOf(const Recording& recording);

/// "Upload".
std::string_view titleOf(RecordedKind kind);

} // namespace clgauge

#pragma once

#include "model/recording.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// The kind of the finding on what the log lacks.
inline constexpr std::string_view logIncomplete = "log-incomplete";

/// Where the time went, in a sentence or two. Every view opens with it.
std::string answerOf(const Recording& recording);

/// "20,002 commands on NVIDIA H100, exit status 0".
std::string bylineOf(const Recording& recording);

struct TimeShare {
    std::string title;
    Nanoseconds time{};
    bool idle = true;       ///< False for the part in which a device was busy, which comes first.
    std::size_t colour = 0; ///< The same for one part in every recording.
};

/// The program's elapsed time in parts that add up to it, for one stacked bar. None is empty.
std::vector<TimeShare> timeSharesOf(const Recording& recording);

std::uint64_t commandsIn(const Recording& recording);

/// Zero where the whole is.
double shareOf(Nanoseconds part, Nanoseconds whole);

/// "1 launch", "20,002 launches".
std::string formatTimes(std::uint64_t count, std::string_view noun);

/// In GB/s. Zero where they took no time.
double rateOf(const CommandTally& copies);
/// Of those that were timed. Unset for a kind that need not move its bytes, such as a map.
std::optional<double> rateOf(const RecordedTransfer& transfer);

/// "Upload".
std::string_view titleOf(RecordedKind kind);

} // namespace clgauge

#pragma once

#include "model/recording.h"

#include <cstddef>
#include <string>
#include <string_view>

namespace clgauge {

inline constexpr int recordingFormatVersion = 1;

/// A larger file is refused unread.
inline constexpr std::size_t largestRecordingFile = std::size_t{256} << 20U;

/// The document "clgauge-recording", with the sentence that it opens with. Always valid UTF-8.
std::string toJson(const Recording& recording, const std::string& answer);

/// Ignores unknown fields. Throws InputError, naming the cause, for anything that is not a whole and
/// consistent recording of a version that this release knows.
Recording recordingFromJson(std::string_view text);

} // namespace clgauge

#pragma once

#include <cstdint>
#include <string_view>

namespace clgauge {

/// A larger file is refused unread.
inline constexpr std::size_t largestRunFile = std::size_t{2048} << 20U;

inline constexpr std::string_view kernelSetupFormat = "clgauge-kernel";
inline constexpr std::string_view recordingFormat = "clgauge-recording";
inline constexpr std::string_view recordingComparisonFormat = "clgauge-recording-comparison";

enum class DocumentKind {
    NotJson, ///< Such as a report in HTML, Markdown or CSV, or nothing at all.
    Run,
    Comparison,
    KernelSetup,
    Journal,
    Trace,
    OtherJson,
    Recording,
    RecordingComparison,
};

/// Knows a document of ours also where it is damaged or of a later version.
DocumentKind kindOfDocument(std::string_view text);

/// "a saved run".
std::string_view describe(DocumentKind kind);

} // namespace clgauge

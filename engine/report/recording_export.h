#pragma once

#include "analysis/recording/recording_comparison.h"

#include <filesystem>

// The formats are those of exportFormats(), and a comparison has no trace. Check a path beforehand with
// checkExport() and Subject::Recording or Subject::RecordingComparison.
namespace clgauge {

/// The program's arguments, which may hold anything.
enum class CommandLine { LeftOut, Included };

/// The recording as it may be passed on.
Recording shareable(Recording recording, CommandLine commandLine = CommandLine::LeftOut);
RecordingComparison shareable(RecordingComparison comparison);

/// The file's ending picks the format. For any thread. They throw InputError, and then an existing file is
/// intact.
void exportRecording(const Recording& recording, const std::filesystem::path& path,
                     CommandLine commandLine = CommandLine::LeftOut);
void exportRecordings(const RecordingComparison& comparison, const std::filesystem::path& path);

} // namespace clgauge

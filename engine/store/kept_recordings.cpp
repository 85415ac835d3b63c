#include "store/kept_recordings.h"

#include "system/files/replacing.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <optional>

namespace clgauge {
namespace {

constexpr const char* recordingsFolder = "recordings";

/// The name is "2026-01-31T14.02.09Z-ffmpeg.json", with a number after the Z where that is taken.
std::optional<KeptRecording> keptRecordingAt(const std::filesystem::path& file) {
    constexpr std::size_t stampLength = 20;
    const std::string name = toUtf8(file.stem());
    const std::size_t dash = name.find('-', stampLength);
    if (file.extension() != ".json" || dash == std::string::npos || name[stampLength - 1] != 'Z')
        return std::nullopt;
    std::string started = name.substr(0, stampLength);
    std::ranges::replace(started, '.', ':');
    return KeptRecording{file, name.substr(dash + 1), started};
}

} // namespace

std::vector<KeptRecording> keptRecordings(const std::filesystem::path& history) {
    std::vector<KeptRecording> kept;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(history / recordingsFolder, error), end;
         !error && entry != end; entry.increment(error)) {
        if (auto recording = keptRecordingAt(entry->path()))
            kept.push_back(std::move(*recording));
    }
    std::ranges::sort(kept, std::greater(), &KeptRecording::file);
    return kept;
}

std::filesystem::path fileToKeep(const Recording& recording, const std::filesystem::path& history) {
    if (history.empty())
        throw InputError("There is no folder for the history. Set CLGAUGE_HISTORY to one.");
    const std::filesystem::path folder = history / recordingsFolder;
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error)
        throw InputError("Cannot make the folder " + toUtf8(folder) + ": " + error.message() + '.');

    constexpr std::size_t longestName = 60;
    std::string program = recording.program.name.substr(0, longestName);
    std::ranges::replace_if(
        program,
        [](unsigned char letter) {
            return letter > 127 || (std::isalnum(letter) == 0 && letter != '.' && letter != '-');
        },
        '_');
    std::string stamp = recording.environment.started;
    std::ranges::replace(stamp, ':', '.');
    std::filesystem::path file = folder / (stamp + '-' + program + ".json");
    for (int count = 2; holdsAnything(file); ++count)
        file = folder / fmt::format("{}{}-{}.json", stamp, count, program);
    return file;
}

} // namespace clgauge

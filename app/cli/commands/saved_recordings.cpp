#include "cli/commands/saved_recordings.h"

#include "cli/commands/saved_runs.h"
#include "cli/session/output_files.h"
#include "cli/terminal/section_text.h"
#include "report/formats/recording_data.h"
#include "report/recording_export.h"
#include "report/sections/recording_report.h"
#include "store/recording_file.h"
#include "store/reference_runs.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clgauge::cli {
namespace {

bool namesRecording(const std::string& word) {
    return !namesReference(word) && holdsRecording(pathFromUtf8(word));
}

void refuseOptionsOfRuns(const Arguments& arguments) {
    for (const auto& [option, given] : {std::pair{"--device", !arguments.devices.empty()},
                                        {"--baseline", arguments.baseline.has_value()},
                                        {"--fail-if-slower", arguments.failIfSlower.has_value()},
                                        {"--capabilities", arguments.capabilities}}) {
        if (given)
            throw InputError(fmt::format("{} is for runs, and not for recordings.", option));
    }
}

RecordingComparison comparisonOfRecordings(const Arguments& arguments) {
    const std::vector<std::string>& words = arguments.runs;
    std::vector<NamedRecording> named;
    for (const std::string& word : words) {
        if (!namesRecording(word)) {
            // What is wrong with the file itself matters more.
            openRuns({word});
            throw InputError(
                fmt::format("\"{}\" is not a recording, so it cannot be compared with one.", word));
        }
        const std::filesystem::path path = pathFromUtf8(word);
        named.push_back({toUtf8(path.filename()), std::make_shared<const Recording>(readRecording(path))});
    }
    if (named.size() != 2)
        throw InputError(
            "Recordings are compared two at a time: name the one from before, and then the one from after.");
    if (named[0].label == named[1].label) {
        named[0].label = "the first " + named[0].label;
        named[1].label = "the second";
    }
    RecordingComparison comparison = compareRecordings(std::move(named[0]), std::move(named[1]));
    if (arguments.differencesOnly)
        std::erase_if(comparison.kernels, [](const KernelChange& change) {
            return change.trend == KernelTrend::Same && change.before.launches == change.after.launches;
        });
    return comparison;
}

ExitStatus showRecordings(const Arguments& arguments, bool print) {
    refuseOptionsOfRuns(arguments);
    OutputFiles files(arguments, Subject::RecordingComparison);
    const RecordingComparison comparison = comparisonOfRecordings(arguments);
    files.writeWith([&](const auto& path) { exportRecordings(comparison, path); });
    Terminal output(stdout);
    if (arguments.json)
        output.document(toJson(shareable(comparison)));
    else if (print)
        printSection(output, doc::recordingReport(comparison, arguments.medium()).body);
    return files.announce() ? ExitStatus::Done : ExitStatus::BadUsage;
}

} // namespace

ExitStatus compareFiles(const Arguments& arguments) {
    return std::ranges::any_of(arguments.runs, namesRecording) ? showRecordings(arguments, true)
                                                               : compareCommand(arguments);
}

ExitStatus reportFiles(const Arguments& arguments) {
    if (std::ranges::none_of(arguments.runs, namesRecording))
        return reportCommand(arguments);
    if (arguments.runs.size() > 1)
        return showRecordings(arguments, arguments.outputs.empty());

    OutputFiles files(arguments, Subject::Recording);
    const Recording recording = readRecording(pathFromUtf8(arguments.runs.front()));
    files.writeWith([&](const auto& path) { exportRecording(recording, path); });
    if (arguments.outputs.empty()) {
        Terminal output(stdout);
        printSection(output, doc::recordingReport(recording, arguments.medium()).body);
    }
    return files.announce() ? ExitStatus::Done : ExitStatus::BadUsage;
}

} // namespace clgauge::cli

#include "report/recording_export.h"

#include "report/export.h"
#include "system/files/atomic_file.h"
#include "text/strings.h"

#include <utility>

namespace clgauge {

Recording shareable(Recording recording, CommandLine commandLine) {
    Environment& environment = recording.environment;
    environment.system = shareableName(environment.system);
    environment.processor = shareableName(environment.processor);
    environment.loader = std::string(fileNameIn(environment.loader));
    recording.program.name = std::string(fileNameIn(recording.program.name));
    if (commandLine == CommandLine::LeftOut)
        recording.program.command.clear();
    for (RecordedDevice& device : recording.devices) {
        for (std::string* name : {&device.name, &device.platform, &device.driverVersion})
            *name = shareableName(*name);
    }
    return recording;
}

RecordingComparison shareable(RecordingComparison comparison) {
    for (NamedRecording* named : {&comparison.before, &comparison.after})
        named->recording = std::make_shared<const Recording>(shareable(*named->recording));
    comparison.cautions = compareRecordings(comparison.before, comparison.after).cautions;
    return comparison;
}

void exportRecording(const Recording& recording, const std::filesystem::path& path, CommandLine commandLine) {
    checkExport(path, Subject::Recording);
    writeAtomically(
        path, exportFormatOf(path, Subject::Recording).renderRecording(shareable(recording, commandLine)));
}

void exportRecordings(const RecordingComparison& comparison, const std::filesystem::path& path) {
    checkExport(path, Subject::RecordingComparison);
    writeAtomically(
        path, exportFormatOf(path, Subject::RecordingComparison).renderRecordings(shareable(comparison)));
}

} // namespace clgauge

#include "gui/workspace/workspace.h"

#include "gui/workspace/recording_job.h"

#include <utility>

namespace clgauge::gui {

Workspace::Workspace(const SupervisorOptions& options, const QString& historyFolder)
    : machines_(options), library_(historyFolder), jobs_(options, machines_, library_),
      recordings_(std::make_unique<RecordingLibrary>(historyFolder)),
      recorder_(std::make_unique<RecordingJob>(*recordings_, historyFolder, options.worker)) {
    connect(recordings_.get(), &RecordingLibrary::changed, this, &Workspace::changed);
    connect(recorder_.get(), &RecordingJob::changed, this, &Workspace::changed);
    connect(&machines_, &MachineListing::changed, this, &Workspace::changed);
    connect(&library_, &RunLibrary::changed, this, &Workspace::changed);
    connect(&edits_, &HistoryEdits::changed, this, &Workspace::changed);
}

Workspace::~Workspace() = default;

bool Workspace::busy() const {
    return jobs_.measuring() || recorder_->running();
}

void Workspace::setCheckedDevices(const std::vector<std::string>& devices) {
    if (std::exchange(checked_, devices) != devices)
        emit checksChanged();
}

} // namespace clgauge::gui

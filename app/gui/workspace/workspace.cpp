#include "gui/workspace/workspace.h"

#include <utility>

namespace clgauge::gui {

Workspace::Workspace(const SupervisorOptions& options, const QString& historyFolder)
    : machines_(options), library_(historyFolder), jobs_(options, machines_, library_) {
    connect(&machines_, &MachineListing::changed, this, &Workspace::changed);
    connect(&library_, &RunLibrary::changed, this, &Workspace::changed);
    connect(&edits_, &HistoryEdits::changed, this, &Workspace::changed);
}

void Workspace::setCheckedDevices(const std::vector<std::string>& devices) {
    if (std::exchange(checked_, devices) != devices)
        emit checksChanged();
}

} // namespace clgauge::gui

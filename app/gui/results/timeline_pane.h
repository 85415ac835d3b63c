#pragma once

#include "gui/jobs/engine_thread.h"
#include "gui/plots/timeline_browser.h"
#include "model/run.h"
#include "rules/result_selection.h"

#include <string>

class QCheckBox;
class QComboBox;

namespace clgauge::gui {

/// The timeline of a row of a run, on one of its devices.
class TimelinePane final : public TimelineBrowser {
public:
    explicit TimelinePane(QAction* enlarge);

    using TimelineBrowser::display;
    /// Returns why no device has a timeline of that row, or nothing.
    std::string display(SharedRun run, const RowKey& row);

private:
    void rebuild();

    SharedRun run_;
    RowKey row_;

    QComboBox* device_;
    QCheckBox* allModes_;
    QCheckBox* allSamples_;
    QCheckBox* stackWaiting_;
};

} // namespace clgauge::gui

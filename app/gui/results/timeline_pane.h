#pragma once

#include "analysis/plot/chart.h"
#include "analysis/timeline/timeline_phases.h"
#include "gui/jobs/engine_thread.h"
#include "gui/results/events_model.h"
#include "model/run.h"
#include "rules/result_selection.h"

#include <QWidget>

#include <memory>

class QCheckBox;
class QComboBox;
class QPushButton;
class QTableView;

namespace clgauge::gui {

class ChartView;
class TimelineView;

/// A row's timeline, with its table of events and its histogram. All three share one selected command.
class TimelinePane final : public QWidget {
public:
    /// The table and the histogram need height, and `enlarge` is how to ask for it.
    explicit TimelinePane(QAction* enlarge);

    /// Returns why no device has a timeline of that row, or nothing.
    std::string display(SharedRun run, const RowKey& row);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void setUpTable();
    void rebuild();
    void showSelection();
    void showHistogram();
    void showDetailsIfRoom();

    QAction* enlarge_;
    SharedRun run_; ///< What timeline_ points into.
    RowKey row_;
    std::unique_ptr<Timeline> timeline_ = std::make_unique<Timeline>();
    std::optional<std::pair<std::uint32_t, CommandPhase>> histogramOf_;
    Chart histogramChart_;
    EventsModel events_;

    QComboBox* device_;
    QCheckBox* allModes_;
    QCheckBox* allSamples_;
    QCheckBox* stackWaiting_;
    QPushButton* moreRoom_;
    TimelineView* view_;
    QTableView* table_;
    QComboBox* phase_;
    ChartView* histogram_;
    QWidget* details_;
};

} // namespace clgauge::gui

#pragma once

#include "gui/recording/record_dialog.h"
#include "gui/workspace/recording_library.h"

#include <QWidget>

class QStackedWidget;
class QTabBar;

namespace clgauge::gui {

class NoticePanel;
class ShareBar;
class TimelineBrowser;
class TimeTableView;

/// One recording: its answer and findings, above its tables and its timeline.
class RecordingView final : public QWidget {
    Q_OBJECT
public:
    /// `enlarge` gives the timeline the whole page.
    explicit RecordingView(QAction* enlarge);

    /// The entry has its recording.
    void display(const RecordingEntry& entry);
    void allowTuning(bool allowed);

signals:
    void tuningWanted(const clgauge::gui::WantedLaunch& launch);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showTables();
    void arrange();
    void followSelection(bool inTimeline);
    std::optional<WantedLaunch> selectedLaunch() const;

    SharedRecording recording_;
    QAction* enlarge_;
    QAction* tune_;
    bool tuningAllowed_ = true;
    bool pickedInTimeline_ = false;

    QLabel* answer_;
    QLabel* byline_;
    ShareBar* shares_;
    NoticePanel* findings_;
    QWidget* summary_;
    QTabBar* tabs_;
    QStackedWidget* tables_;
    QWidget* tablesCard_;
    std::vector<TimeTableView*> tableViews_; ///< The kernels' is the first.
    QPlainTextEdit* output_;
    TimelineBrowser* timeline_;
    QWidget* timelineCard_;
};

} // namespace clgauge::gui

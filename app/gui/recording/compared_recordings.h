#pragma once

#include "analysis/recording/recording_comparison.h"

#include <QWidget>

class QLabel;
class QStackedWidget;
class QTabBar;

namespace clgauge::gui {

class NoticePanel;
class TimeTableView;

/// Two recordings, kernel by kernel.
class ComparedRecordings final : public QWidget {
public:
    ComparedRecordings();

    void display(const RecordingComparison& comparison);

private:
    QLabel* sides_;
    QLabel* answer_;
    NoticePanel* cautions_;
    std::vector<TimeTableView*> tables_;
    QTabBar* tabs_;
    QStackedWidget* stack_;
};

} // namespace clgauge::gui

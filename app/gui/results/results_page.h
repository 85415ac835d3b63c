#pragma once

#include "analysis/verdicts/verdicts.h"
#include "gui/workspace/workspace.h"

#include <QStackedWidget>

class QSplitter;

namespace clgauge::gui {

class NoticePanel;
class Placeholder;
class PlotsPane;
class FigureView;

/// A run: the verdicts first, then the table of figures, then the plots of its selected row.
class ResultsPage final : public QStackedWidget {
public:
    /// While `enlarge` is checked, the plots have the whole page.
    ResultsPage(Workspace& workspace, QAction* runQuick, QAction* enlarge);
    ~ResultsPage() override;

    /// Without a run, says how to get one. `fleet` is the run that a single device was cut from, which judges
    /// it.
    void display(const SharedRun& run, bool measuring, const Run* fleet = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showPlots();
    void fitTable();

    Workspace& workspace_;
    QAction* runQuick_;
    QAction* enlarge_;
    SharedRun run_;
    bool measuring_ = false;
    std::vector<Verdict> verdicts_;
    std::size_t healthLines_ = 0; ///< The devices' sentences, which take no other notice's line.
    double tableShare_ = 0;       ///< Of the height, once the user has moved the divider.

    Placeholder* placeholder_;
    NoticePanel* notices_;
    FigureView* table_;
    PlotsPane* plots_;
    QSplitter* splitter_;
};

} // namespace clgauge::gui

#pragma once

#include "analysis/verdicts/verdicts.h"
#include "gui/workspace/workspace.h"

#include <QStackedWidget>

#include <optional>

class QLabel;
class QLineEdit;
class QPushButton;
class QSplitter;
class QTabBar;

namespace clgauge::gui {

class Placeholder;
class PlotsPane;
class FigureView;
class SummaryView;

/// A run, as its summary or as the table of figures above the plots of the selected row. It opens on the
/// summary, but shows the table while that fills.
class ResultsPage final : public QStackedWidget {
public:
    /// While `enlarge` is checked, the plots have the whole page.
    ResultsPage(Workspace& workspace, QAction* runQuick, QAction* enlarge);
    ~ResultsPage() override;

    /// Without a run, says how to get one. `fleet` is the run that a single device was cut from, which judges
    /// it, and must last until the next call.
    void display(const SharedRun& run, bool measuring, const Run* fleet = nullptr);

    void focusFilter();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void take(const SharedRun& run, bool measuring);
    void explainAbsence();
    void open(const RowKey& row, std::optional<RowPlot> plot);
    void showView();
    void showPlots();
    void fitTable();
    void copySummary();
    bool canRunAgain() const;

    Workspace& workspace_;
    QAction* runQuick_;
    QAction* enlarge_;
    QAction* runAgain_;
    SharedRun run_;
    const Run* fleet_ = nullptr;
    bool measuring_ = false;
    bool summaryStale_ = false;
    bool staysOnFigures_ = false; ///< The user is at work there, so the run's end must not turn the page.
    std::vector<Verdict> verdicts_;
    std::string barKey_;
    double tableShare_ = 0; ///< Of the height, once the user has moved the divider.

    Placeholder* placeholder_;
    QTabBar* tabs_;
    QLabel* key_;
    QLineEdit* filter_;
    QPushButton* copy_;
    QWidget* bar_;
    SummaryView* summary_;
    FigureView* table_;
    PlotsPane* plots_;
    QSplitter* splitter_;
    QStackedWidget* views_;
};

} // namespace clgauge::gui

#pragma once

#include "gui/kernel/kernel_runs.h"
#include "gui/kernel/output_grid.h"

#include <QStackedWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QTabBar;
class QTableView;

namespace clgauge::gui {

class OutputPicture;
class Placeholder;

/// What one launch of the measured kernel writes, and where that differs from the reference.
class OutputView final : public QStackedWidget {
public:
    OutputView(Workspace& workspace, const KernelRuns& runs);

    /// Launches the kernel as it ran for this result, unless that output is in view. Null where there is
    /// none.
    void display(const Result* result);

private:
    void take(std::shared_ptr<const LaunchOutputs> outputs);
    void showOutput();
    void showNextDifference();

    Workspace& workspace_;
    const KernelRuns& runs_;
    std::optional<std::pair<int, Result>> asked_; ///< With its run's id.
    std::shared_ptr<const LaunchOutputs> outputs_;
    OutputGrid grid_;

    Placeholder* placeholder_;
    QLabel* launch_;
    QComboBox* names_;
    QComboBox* side_;
    QTabBar* forms_;
    QLabel* summary_;
    QPushButton* next_;
    QLabel* legend_;
    QStackedWidget* views_;
    QTableView* values_;
    OutputPicture* picture_;
};

} // namespace clgauge::gui

#pragma once

#include "gui/kernel/kernel_runs.h"
#include "gui/kernel/tuning_model.h"

#include <QStackedWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QTableView;

namespace clgauge::gui {

class NoticePanel;
class Placeholder;

/// The latest measurement of the kernel: its best launch, the change since the one before, and every launch.
class KernelResults final : public QStackedWidget {
    Q_OBJECT
public:
    explicit KernelResults(const KernelRuns& runs);

    /// That of the selected row, or else the best. Null without any. It points into the runs' run.
    const Result* chosenResult() const;

signals:
    void plotsWanted();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void display();
    void listChoices();
    void showChoice();
    void showChange(const Device& device, const RowKey& row);

    const KernelRuns& runs_;
    SharedRun run_;
    std::vector<std::pair<const Device*, RowKey>> choices_;
    const Result* best_ = nullptr;
    TuningModel model_;

    Placeholder* placeholder_;
    QComboBox* choice_;
    QLabel* time_;
    QLabel* change_;
    QLabel* winner_;
    QPushButton* copy_;
    NoticePanel* notices_;
    QTableView* table_;
};

} // namespace clgauge::gui

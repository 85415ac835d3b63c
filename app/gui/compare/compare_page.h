#pragma once

#include "gui/compare/capabilities_model.h"
#include "gui/compare/compared_devices.h"
#include "report/export.h"

#include <QWidget>

#include <functional>

class QCheckBox;
class QLineEdit;
class QMenu;
class QPushButton;
class QSplitter;
class QStackedWidget;
class QTabBar;
class QTreeView;

namespace clgauge::gui {

class ColumnHeader;
class ComparisonPlots;
class FigureView;
class NoticePanel;
class Placeholder;

/// Any devices of any runs side by side: the conclusions first, then results and charts, or capabilities.
/// It reads and computes nothing while it is hidden.
class ComparePage final : public QWidget {
    Q_OBJECT
public:
    /// The empty page offers `runQuick`.
    ComparePage(Workspace& workspace, QAction* runQuick);

    /// Adds that run's devices.
    void add(int record) { devices_.add(record); }
    /// Returns at once. If the user names another run, the page compares the two, and `then` is called.
    void askWhatToCompareWith(int record, std::function<void()> then);
    /// `records` has one for each of the saved comparison's sources.
    void reopen(const OpenedRuns& saved, const std::vector<int>& records);
    /// Turns to the capabilities.
    void focusSearch();

    /// What the page shows, for export; null while that is nothing.
    std::shared_ptr<const Comparison> comparison() const { return devices_.comparison(); }
    Shown shown() const;

signals:
    void comparisonChanged();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void offerColumnMenu(ColumnHeader* header);
    void fillBaselineMenu(QMenu* menu);
    void pickDevices();
    void display();
    void showResults();
    void showCapabilities();
    void showNothing();
    void showPlots();
    void fit();

    Workspace& workspace_;
    QAction* runQuick_;
    ComparedDevices devices_;
    CapabilitiesModel capabilities_;

    QTabBar* tabs_;
    QLineEdit* search_;
    QCheckBox* differences_;
    QPushButton* baseline_;
    NoticePanel* conclusions_;
    QStackedWidget* views_;
    Placeholder* placeholder_;
    QSplitter* results_;
    FigureView* table_;
    QPushButton* unshared_; ///< Folds and unfolds the rows that only some runs have.
    ComparisonPlots* plots_;
    QTreeView* tree_;
    bool unfolded_ = false;
};

} // namespace clgauge::gui

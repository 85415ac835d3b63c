#pragma once

#include "gui/jobs/engine_thread.h"
#include "gui/machines/fleet_model.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QTableView;

namespace clgauge::gui {

class ChartView;
class NoticePanel;

/// Many machines: the conclusions, then for one model its benchmarks, and each device's figure in the
/// selected one. Of a mere listing it shows the models and their drivers.
class FleetView final : public QWidget {
    Q_OBJECT
public:
    FleetView();

    /// Keeps the selection if it is the same fleet with more in it.
    void display(const SharedRun& run, bool measuring = false);

    /// The id of the selected device, or else of the one that stands out most.
    std::string selectedDevice() const;

signals:
    /// By a double click or Enter.
    void deviceActivated(const std::string& device);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// An empty one if the fleet has no device.
    const FleetGroup& group() const;
    void showGroup();
    void showRow();

    SharedRun run_;
    Fleet fleet_;
    std::optional<RowKey> chosenRow_; ///< Until the user chooses, the row in which most stands out.
    std::string chosenDevice_;
    bool showing_ = false;
    FleetModel benchmarks_;
    FleetModel members_;

    NoticePanel* conclusions_;
    QComboBox* models_;
    QLabel* size_;
    QLineEdit* search_;
    QTableView* benchmarkTable_;
    QTableView* memberTable_;
    ChartView* chart_;
    QWidget* benchmarkCard_;
};

} // namespace clgauge::gui

#pragma once

#include "gui/compare/compared_runs.h"

#include <QDialog>

#include <vector>

class QPushButton;
class QTreeWidget;

namespace clgauge::gui {

/// Asks what a run is to be compared with. The best of partnersOf() is selected, so Enter is enough.
class PartnerDialog final : public QDialog {
public:
    PartnerDialog(const RunRecord& run, const std::vector<RunRecord>& records, QWidget* parent);

    /// Once it is accepted.
    const ChosenDevices& chosen() const;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void offer(const QStringList& cells, const RunRecord& run, const RunRecord& partner);
    void search(const QString& text);

    std::vector<ChosenDevices> choices_; ///< One for each row.
    QTreeWidget* list_;
    QPushButton* accept_;
};

} // namespace clgauge::gui

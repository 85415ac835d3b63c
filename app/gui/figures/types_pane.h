#pragma once

#include "gui/workspace/workspace.h"

#include <QWidget>

class QLabel;

namespace clgauge::gui {

class FigureView;

/// A run's types against its devices' scalar and matrix units.
class TypesPane final : public QWidget {
public:
    TypesPane();

    /// False where the run has measured no arithmetic.
    bool display(const SharedRun& run);

private:
    FigureView* table_;
    QLabel* caption_;
};

} // namespace clgauge::gui

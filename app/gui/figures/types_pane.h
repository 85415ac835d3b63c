#pragma once

#include "model/run.h"

#include <QWidget>

#include <memory>

class QLabel;

namespace clgauge::gui {

class FigureView;

/// A run's types against its devices' scalar and matrix units.
class TypesPane final : public QWidget {
public:
    TypesPane();

    /// False where the run has measured no arithmetic.
    bool display(const std::shared_ptr<const Run>& run);

private:
    FigureView* table_;
    QLabel* caption_;
};

} // namespace clgauge::gui

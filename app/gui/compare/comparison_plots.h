#pragma once

#include "analysis/compare/comparison.h"

#include <QFrame>

#include <memory>

class QStackedWidget;
class QTabBar;

namespace clgauge::gui {

class ChartGrid;
class Placeholder;

/// The charts of a comparison, a tab for each kind. Only the open tab is drawn.
class ComparisonPlots final : public QFrame {
public:
    ComparisonPlots();

    /// `row` is one of the comparison's. Both are null where there is nothing to draw.
    void display(std::shared_ptr<const Comparison> comparison, const FigureRow* row);

private:
    void redraw();

    std::shared_ptr<const Comparison> comparison_;
    const FigureRow* row_ = nullptr;
    QTabBar* tabs_;
    QStackedWidget* views_;
    ChartGrid* charts_;
    Placeholder* placeholder_;
};

} // namespace clgauge::gui

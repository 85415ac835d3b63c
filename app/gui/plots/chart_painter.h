#pragma once

#include "analysis/plot/axes.h"
#include "analysis/plot/chart.h"

#include <QRect>

class QPainter;

// A chart under its legend, for the window, its pictures and the PDF.
namespace clgauge::gui {

/// The room that the legend needs above the axes.
int legendHeight(const Chart& chart, int width);

/// The chart's axes, in what the legend leaves of `whole`.
Axes axesOf(const Chart& chart, QRect whole);

/// Gives back what it painted below the legend, for tipAt().
Drawing paintChart(QPainter& painter, const Chart& chart, QRect whole);

} // namespace clgauge::gui

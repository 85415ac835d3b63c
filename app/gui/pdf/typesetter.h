#pragma once

#include "gui/pdf/pagination.h"
#include "report/document/document.h"

#include <QSize>

#include <functional>
#include <vector>

namespace clgauge::gui {

/// Draws a chart at the origin of the painter that the strips are given.
using ChartDrawer = std::function<void(const Chart&, QSize)>;

/// The document as strips of the page's width, none higher than the page. They point into the document.
std::vector<Strip> typeset(const doc::Document& document, QSizeF page, const ChartDrawer& drawChart);

} // namespace clgauge::gui

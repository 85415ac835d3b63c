#pragma once

#include "gui/pdf/pagination.h"
#include "report/document/document.h"

#include <QSize>

#include <vector>

namespace clgauge::gui {

/// The document as strips of the page's width, none higher than the page. They point into the document.
std::vector<Strip> typeset(const doc::Document& document, QSizeF page);

} // namespace clgauge::gui

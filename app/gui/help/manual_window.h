#pragma once

#include <QString>

class QWidget;

namespace clgauge::gui {

/// Opens the manual beside the window, at a link such as "window.md#shortcuts". There is only ever one.
void showManual(QWidget* window, const QString& link);

} // namespace clgauge::gui

#pragma once

#include "gui/style/plain_text.h"
#include "model/device.h"

#include <QMargins>

// What the cards of a device's overview are made of.
namespace clgauge::gui {

inline constexpr QMargins cardMargins{16, 14, 16, 14};

/// Wraps, so that its column keeps its share whatever the length of a driver's words.
QLabel* wrappingCell(const QString& text, TextRole role = TextRole::Body);

/// A glyph for the agreement beside the text, or else beside its name.
QWidget* agreementCell(Agreement agreement, const QString& text = {});

} // namespace clgauge::gui

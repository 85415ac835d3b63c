#pragma once

#include <QColor>
#include <QIcon>
#include <QRectF>

#include <functional>

class QAction;
class QMenu;
class QPushButton;
class QWidget;

// The window's small pictures. They are drawn, not stored, so they suit any theme and any display's scale.
namespace clgauge::gui {

enum class Glyph {
    Check,
    Dash,
    Dot,
    Cross,
    Down,
    Right,
    Refresh,
    Plus,
    More,
    Grow,
    Shrink,
    Info,
    Alert,
    Gauge,
    Machines
};

/// Centred in `box`, `size` pixels across.
void drawGlyph(QPainter& painter, Glyph glyph, const QRectF& box, const QColor& colour, double size = 16);

/// The colour is asked for at each painting, so that it can follow the theme.
using ColourSource = std::function<QColor()>;

QIcon glyphIcon(Glyph glyph, ColourSource colour);
QWidget* glyphBadge(Glyph glyph, ColourSource colour, int size = 16);

/// A button that shows only the glyph. `name` is its tooltip, and what a screen reader says.
QPushButton* glyphButton(Glyph glyph, const QString& name);

/// A button in one of the looks of flatStyleSheet().
QPushButton* styledButton(const QString& text, const char* look);

/// Triggers the action from the event loop, since that may replace the button, and is enabled with it.
QPushButton* boundTo(QPushButton* button, QAction* action);

/// A click opens the menu under the button. QPushButton::setMenu() would add an arrow and an event loop.
void attachMenu(QPushButton* button, QMenu* menu);

} // namespace clgauge::gui

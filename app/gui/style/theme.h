#pragma once

#include "analysis/plot/colours.h"
#include "gui/style/plain_text.h"
#include "model/finding.h"

#include <QColor>
#include <QFont>

#include <optional>

namespace clgauge::gui {

enum class ThemeChoice { System, Light, Dark };

struct ThemeColours {
    Theme theme = Theme::Light;
    QColor window;  ///< Behind the cards.
    QColor surface; ///< Cards, tables and plots.
    QColor line;
    QColor track; ///< The empty part of a bar, and whatever the pointer is over.
    QColor selection;
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent;
    QColor good;
    QColor warning;
    QColor error;
};

/// Reads "system", "light" or "dark".
std::optional<ThemeChoice> parseThemeChoice(const QString& name);

ThemeChoice rememberedTheme();
void rememberTheme(ThemeChoice choice);

/// Restyles the application. Every widget gets a QEvent::StyleChange.
void applyTheme(ThemeChoice choice);
ThemeChoice appliedTheme();

/// While one exists, colours() gives the light theme's, for drawing on paper. No widget is restyled.
class PaperColours {
public:
    PaperColours();
    ~PaperColours();
    PaperColours(const PaperColours&) = delete;
    PaperColours& operator=(const PaperColours&) = delete;

private:
    const ThemeColours* before_;
};

const ThemeColours& colours();
QColor toQt(Colour colour);
QColor seriesColour(std::size_t index);
QColor severityColour(Severity severity);
QColor translucent(QColor colour, float opacity);

QFont fontOf(TextRole role);
QFont smallFont();
QFont fixedFont();

} // namespace clgauge::gui

#include "gui/style/theme.h"

#include "gui/style/flat_style.h"
#include "gui/style/focus_ring.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPalette>
#include <QSettings>

#include <QFontInfo>
#include <array>
#include <utility>

namespace clgauge::gui {
namespace {

constexpr auto choiceNames = std::to_array<const char*>({"system", "light", "dark"});

constexpr ThemeColours light{.theme = Theme::Light,
                             .window = {0xf4, 0xf5, 0xf7},
                             .surface = {0xff, 0xff, 0xff},
                             .line = {0xdf, 0xe2, 0xe8},
                             .track = {0xea, 0xec, 0xf0},
                             .selection = {0xe3, 0xec, 0xfb},
                             .text = {0x1b, 0x1f, 0x27},
                             .muted = {0x5f, 0x68, 0x77},
                             .accent = {0x1f, 0x62, 0xd6},
                             .onAccent = {0xff, 0xff, 0xff},
                             .good = {0x1a, 0x7f, 0x4b},
                             .warning = {0xa8, 0x62, 0x00},
                             .error = {0xc7, 0x2e, 0x36}};

constexpr ThemeColours dark{.theme = Theme::Dark,
                            .window = {0x14, 0x16, 0x1b},
                            .surface = {0x1d, 0x20, 0x27},
                            .line = {0x31, 0x36, 0x40},
                            .track = {0x29, 0x2d, 0x36},
                            .selection = {0x22, 0x32, 0x4d},
                            .text = {0xe4, 0xe7, 0xec},
                            .muted = {0x98, 0xa1, 0xb0},
                            .accent = {0x6a, 0xa5, 0xff},
                            .onAccent = {0x0d, 0x15, 0x22},
                            .good = {0x58, 0xc7, 0x8c},
                            .warning = {0xe8, 0xb0, 0x4b},
                            .error = {0xf5, 0x7a, 0x7e}};

struct Applied {
    std::optional<ThemeChoice> choice;
    const ThemeColours* colours = &light;
};

Applied& applied() {
    static Applied state;
    return state;
}

bool systemIsDark() {
    // An empty palette withdraws ours, which lets the system's show through.
    QApplication::setPalette(QPalette());
    const QPalette system = QApplication::palette();
    return system.window().color().lightness() < system.windowText().color().lightness();
}

QPalette paletteOf(const ThemeColours& theme) {
    QPalette palette(theme.surface, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, translucent(theme.muted, 0.7F));
    }
    palette.setColor(QPalette::Base, theme.surface);
    palette.setColor(QPalette::AlternateBase, theme.window);
    palette.setColor(QPalette::ToolTipBase, theme.surface);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Highlight, theme.selection);
    palette.setColor(QPalette::Link, theme.accent);
    return palette;
}

/// Without a desktop to ask, Qt falls back to "Sans Serif", which is often a very wide face.
void improveFallbackFont() {
    QFont font = QApplication::font();
    if (font.family() != "Sans Serif")
        return;
    font.setFamilies({"Inter", "Noto Sans", "Cantarell", "Sans Serif"});
    font.setPointSize(10);
    QApplication::setFont(font);
}

/// Inter, and GNOME's font that is made from it, draw an x between digits as a sign: "0×8086".
void keepLettersAsWritten() {
    QFont font = QApplication::font();
    const QString family = QFontInfo(font).family();
    if (!family.startsWith("Inter") && !family.startsWith("Adwaita Sans"))
        return;
#if QT_VERSION >= QT_VERSION_CHECK(6, 7, 0)
    font.setFeature("calt", 0);
#else
    font.setStyleStrategy(QFont::PreferNoShaping);
#endif
    QApplication::setFont(font);
}

QFont scaledFont(double factor, QFont::Weight weight) {
    QFont font = QApplication::font();
    if (font.pointSizeF() > 0)
        font.setPointSizeF(font.pointSizeF() * factor);
    font.setWeight(weight);
    return font;
}

} // namespace

std::optional<ThemeChoice> parseThemeChoice(const QString& name) {
    for (std::size_t index = 0; index < choiceNames.size(); ++index) {
        if (name.trimmed().toLower() == choiceNames.at(index))
            return static_cast<ThemeChoice>(index);
    }
    return std::nullopt;
}

ThemeChoice rememberedTheme() {
    return parseThemeChoice(QSettings().value("theme").toString()).value_or(ThemeChoice::System);
}

void rememberTheme(ThemeChoice choice) {
    QSettings().setValue("theme", choiceNames.at(static_cast<std::size_t>(choice)));
}

void applyTheme(ThemeChoice choice) {
    if (!applied().choice) {
        QApplication::setStyle(new FlatStyle);
        improveFallbackFont();
        ringKeyboardFocus(*qApp);
        keepLettersAsWritten();
    }
    const bool isDark = choice == ThemeChoice::System ? systemIsDark() : choice == ThemeChoice::Dark;
    applied() = {choice, isDark ? &dark : &light};
    QApplication::setPalette(paletteOf(colours()));
    qApp->setStyleSheet(flatStyleSheet());
}

ThemeChoice appliedTheme() {
    return applied().choice.value_or(ThemeChoice::System);
}

PaperColours::PaperColours() : before_(std::exchange(applied().colours, &light)) {}

PaperColours::~PaperColours() {
    applied().colours = before_;
}

const ThemeColours& colours() {
    return *applied().colours;
}

QColor toQt(Colour colour) {
    return {colour.red, colour.green, colour.blue};
}

QColor seriesColour(std::size_t index) {
    return toQt(colourOf(index, colours().theme));
}

QColor severityColour(Severity severity) {
    if (severity == Severity::Note)
        return colours().accent;
    return severity == Severity::Warning ? colours().warning : colours().error;
}

QColor translucent(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

QFont fontOf(TextRole role) {
    switch (role) {
    case TextRole::Small:
        return smallFont();
    case TextRole::Strong:
        return scaledFont(1, QFont::DemiBold);
    case TextRole::Title:
        return scaledFont(1.45, QFont::DemiBold);
    case TextRole::Section: {
        QFont font = scaledFont(0.8, QFont::DemiBold);
        font.setCapitalization(QFont::AllUppercase);
        font.setLetterSpacing(QFont::AbsoluteSpacing, 0.7);
        return font;
    }
    default:
        return QApplication::font();
    }
}

QFont smallFont() {
    return scaledFont(0.9, QFont::Normal);
}

QFont fixedFont() {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
#ifdef Q_OS_WIN
    // Qt's choice there is Courier New, which is faint at this size.
    font.setFamilies({"Consolas", font.family()});
#endif
    return font;
}

} // namespace clgauge::gui

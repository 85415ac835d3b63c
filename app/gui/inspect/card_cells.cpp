#include "gui/inspect/card_cells.h"

#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "text/unknown_word.h"

#include <QLabel>

#include <array>

namespace clgauge::gui {
namespace {

struct AgreementLook {
    const char* word;
    Glyph glyph;
    QColor ThemeColours::*colour;
};

// In the order of Agreement.
constexpr auto agreementLooks =
    std::to_array<AgreementLook>({{"Holds", Glyph::Check, &ThemeColours::good},
                                  {"Broken", Glyph::Cross, &ThemeColours::error},
                                  {"Exceeded", Glyph::Plus, &ThemeColours::accent},
                                  {"Absent", Glyph::Dash, &ThemeColours::muted},
                                  {"Unknown", Glyph::Info, &ThemeColours::muted}});

/// A label cuts off a word that is wider than itself, so OpenCL's long names get places to break.
QString breakable(const QString& text) {
    constexpr int longestWord = 12;
    constexpr QChar zeroWidthSpace(0x200b);
    QString result;
    int word = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
        word = text[at].isSpace() ? 0 : word + 1;
        if (word > longestWord && (text[at - 1] == '_' || (text[at - 1].isLower() && text[at].isUpper())))
            result += zeroWidthSpace;
        result += text[at];
    }
    return result;
}

} // namespace

QLabel* wrappingCell(const QString& text, TextRole role) {
    QLabel* label = paragraph(breakable(text), role);
    // Those places would be copied too, unseen.
    if (label->text() != text)
        label->setTextInteractionFlags(Qt::NoTextInteraction);
    label->setAlignment(Qt::AlignTop);
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    label->setSizePolicy(policy);
    return label;
}

QWidget* agreementCell(Agreement agreement, const QString& text) {
    const AgreementLook& look =
        agreementLooks.at(static_cast<std::size_t>(knownOr(agreement, Agreement::Unknown)));
    QLabel* words = wrappingCell(text.isEmpty() ? look.word : text);
    QBoxLayout* both = rowOf({{words, 1}}, 6);
    both->insertWidget(0, glyphBadge(look.glyph, [&look] { return colours().*look.colour; }), 0,
                       Qt::AlignTop);
    QWidget* cell = widgetOf(both);
    cell->setSizePolicy(words->sizePolicy());
    return cell;
}

} // namespace clgauge::gui

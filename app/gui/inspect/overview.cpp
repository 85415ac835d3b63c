#include "gui/inspect/overview.h"

#include "analysis/sheets/device_sheet.h"
#include "gui/inspect/sheet_model.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "text/unknown_word.h"

#include <QLabel>

#include <algorithm>
#include <array>

namespace clgauge::gui {
namespace {

constexpr QMargins cardMargins{16, 14, 16, 14};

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

QLabel* cellOf(const QString& text, TextRole role = TextRole::Body) {
    QLabel* label = paragraph(breakable(text), role);
    // Those places would be copied too, unseen.
    if (label->text() != text)
        label->setTextInteractionFlags(Qt::NoTextInteraction);
    label->setAlignment(Qt::AlignTop);
    // The columns keep their shares whatever the length of a driver's words.
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    label->setSizePolicy(policy);
    return label;
}

QWidget* cardFor(const SheetGroup& group) {
    QBoxLayout* rows = columnOf({plainLabel(toQt(group.title), TextRole::Section)}, 7, cardMargins);
    // Short values leave more of the width to the titles.
    const bool terse = std::all_of(group.rows.begin(), group.rows.end(), [](const SheetRow& row) {
        return row.value.size() <= 20 && row.source.empty();
    });
    for (const SheetRow& row : group.rows) {
        QBoxLayout* lines = columnOf({cellOf(toQt(row.value))}, 0);
        if (!row.source.empty())
            lines->addWidget(cellOf(toQt(row.source), TextRole::Muted));
        QBoxLayout* value = rowOf({{lines, 1}});
        if (row.failed || !row.warning.empty())
            value->addWidget(glyphBadge(Glyph::Alert, [] { return colours().warning; }), 0, Qt::AlignTop);
        QWidget* both = widgetOf(rowOf(
            {{cellOf(toQt(row.title), TextRole::Muted), terse ? 56 : 38}, {value, terse ? 44 : 62}}, gutter));
        both->setToolTip(plainTip(describeRow(row)));
        rows->addWidget(both);
    }
    rows->addStretch();
    return cardOf(rows);
}

} // namespace

QLayout* overviewCards(const Run& run, const Device& device, int columns) {
    std::vector<QBoxLayout*> stacks;
    std::vector<std::size_t> heights(static_cast<std::size_t>(columns));
    QBoxLayout* all = rowOf({}, gutter);
    while (stacks.size() < heights.size())
        all->addLayout(stacks.emplace_back(columnOf({}, gutter)), 1);
    for (const SheetGroup& group : deviceOverview(run, device)) {
        const auto lowest = std::min_element(heights.begin(), heights.end());
        stacks[static_cast<std::size_t>(lowest - heights.begin())]->addWidget(cardFor(group));
        *lowest += 2;
        for (const SheetRow& row : group.rows)
            *lowest += row.source.empty() ? 1U : 2U;
    }
    return all;
}

QLayout* claimsCard(const std::vector<Claim>& claims, QLayout* footer) {
    QBoxLayout* rows = columnOf({plainLabel("Claimed against observed", TextRole::Section)}, 6, cardMargins);
    const auto addRow = [rows](const QStringList& texts, TextRole role, QWidget* verdict) {
        verdict->setFixedWidth(verdict->fontMetrics().horizontalAdvance("Exceeded") + 28);
        QBoxLayout* line = rowOf(
            {{cellOf(texts[0], role), 7}, {cellOf(texts[1], role), 5}, {cellOf(texts[2], role), 11}}, 16);
        line->addWidget(verdict, 0, Qt::AlignTop);
        rows->addLayout(line);
    };
    if (!claims.empty())
        addRow({"Feature", "The driver says", "When tried"}, TextRole::Muted,
               plainLabel("Verdict", TextRole::Muted));
    for (const Claim& claim : claims) {
        const AgreementLook& look =
            agreementLooks.at(static_cast<std::size_t>(knownOr(claim.agreement, Agreement::Unknown)));
        rows->addWidget(rule());
        addRow({toQt(claim.title), toQt(claim.claimed), toQt(claim.observed)}, TextRole::Body,
               widgetOf(rowOf({glyphBadge(look.glyph, [&look] { return colours().*look.colour; }),
                               {plainLabel(look.word), 1}},
                              6)));
    }
    if (footer != nullptr)
        rows->addLayout(footer);
    return columnOf({cardOf(rows)});
}

} // namespace clgauge::gui

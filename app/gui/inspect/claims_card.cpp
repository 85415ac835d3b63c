#include "gui/inspect/claims_card.h"

#include "analysis/sheets/claim_tally.h"
#include "gui/inspect/card_cells.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"

#include <QLabel>
#include <QPushButton>

#include <algorithm>
#include <utility>

namespace clgauge::gui {
namespace {

QLayout* claimLine(const QStringList& texts, TextRole role, QWidget* verdict) {
    verdict->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    verdict->setFixedWidth(QFontMetrics(fontOf(TextRole::Body)).horizontalAdvance("Exceeded") + 36);
    return rowOf({{wrappingCell(texts[0], role), 7},
                  {wrappingCell(texts[1], role), 5},
                  {wrappingCell(texts[2], role), 11},
                  verdict},
                 16);
}

} // namespace

ClaimsCard::ClaimsCard()
    : tally_(paragraph({}, TextRole::Strong)), status_(paragraph({}, TextRole::Muted)),
      more_(styledButton({}, "link")), start_(styledButton({}, "")) {
    setProperty("look", "card");
    setLayout(columnOf({rowOf({{columnOf({tally_, status_}, 2), 1}, more_, start_}, 16)}, 10, cardMargins));
    connect(start_, &QPushButton::clicked, this, &ClaimsCard::tryWanted);
    connect(more_, &QPushButton::clicked, this, [this] {
        all_ = !all_;
        refill();
    });
    refill();
}

void ClaimsCard::display(const std::vector<Claim>& claims, const QString& status, bool canTry) {
    showText(status_, status);
    start_->setText(claims.empty() ? "Try the claims" : "Try again");
    start_->setVisible(canTry);
    if (std::exchange(claims_, claims) != claims)
        refill();
}

void ClaimsCard::refill() {
    showText(tally_, toQt(claimTally(claims_)));
    more_->setText(all_ ? "Show only surprises" : "Show all claims");
    more_->setVisible(!std::all_of(claims_.begin(), claims_.end(), isSurprise));
    delete std::exchange(table_, nullptr);
    std::vector<Claim> shown = surprisesFirst(claims_);
    std::erase_if(shown, [this](const Claim& claim) { return !all_ && !isSurprise(claim); });
    if (shown.empty())
        return;
    QWidget* lastHead = wrappingCell("Verdict", TextRole::Section);
    QBoxLayout* rows =
        columnOf({claimLine({"Feature", "Claimed", "Observed"}, TextRole::Section, lastHead)}, 5);
    for (const Claim& claim : shown) {
        rows->addWidget(rule());
        rows->addLayout(claimLine({toQt(claim.title), toQt(claim.claimed), toQt(claim.observed)},
                                  TextRole::Body, agreementCell(claim.agreement)));
    }
    layout()->addWidget(table_ = widgetOf(rows));
}

} // namespace clgauge::gui

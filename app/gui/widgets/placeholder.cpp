#include "gui/widgets/placeholder.h"

#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"

#include <QLabel>
#include <QPushButton>

namespace clgauge::gui {

Placeholder::Placeholder()
    : glyph_(glyphBadge(
          Glyph::Gauge, [] { return colours().muted; }, 56)),
      title_(paragraph({}, TextRole::Title)), text_(paragraph({}, TextRole::Muted)),
      button_(styledButton({}, "primary")) {
    title_->setAlignment(Qt::AlignCenter);
    text_->setAlignment(Qt::AlignCenter);
    QBoxLayout* middle = columnOf(
        {{}, rowOf({{}, glyph_, {}}), title_, text_, rowOf({{}, button_, {}}, 0, {0, 4, 0, 0}), {}}, 10);
    setLayout(rowOf({{}, {middle, 4}, {}}));
    connect(button_, &QPushButton::clicked, this, [this] {
        // Acting may replace the offer.
        const std::function<void()> act = act_;
        act();
    });
}

void Placeholder::say(const QString& title, const QString& text) {
    glyph_->setVisible(!title.isEmpty());
    showText(title_, title);
    text_->setText(text);
    button_->hide();
}

void Placeholder::offer(const QString& button, std::function<void()> act) {
    act_ = std::move(act);
    button_->setText(button);
    button_->show();
}

} // namespace clgauge::gui

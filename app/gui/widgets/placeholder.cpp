#include "gui/widgets/placeholder.h"

#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"

#include <QLabel>
#include <QPushButton>

namespace clgauge::gui {

namespace {

void showOffer(QPushButton* button, const QString& text, std::function<void()> act) {
    QObject::disconnect(button, &QPushButton::clicked, nullptr, nullptr);
    QObject::connect(button, &QPushButton::clicked, button, std::move(act));
    button->setText(text);
    button->show();
}

} // namespace

Placeholder::Placeholder()
    : glyph_(glyphBadge(
          Glyph::Gauge, [] { return colours().muted; }, 56)),
      title_(paragraph({}, TextRole::Title)), text_(paragraph({}, TextRole::Muted)),
      button_(styledButton({}, "primary")), otherButton_(styledButton({}, "")) {
    title_->setAlignment(Qt::AlignCenter);
    text_->setAlignment(Qt::AlignCenter);
    QBoxLayout* middle = columnOf({{},
                                   rowOf({{}, glyph_, {}}),
                                   title_,
                                   text_,
                                   rowOf({{}, button_, otherButton_, {}}, 8, {0, 4, 0, 0}),
                                   {}},
                                  10);
    setLayout(rowOf({{}, {middle, 4}, {}}));
    otherButton_->hide();
}

void Placeholder::say(const QString& title, const QString& text) {
    glyph_->setVisible(!title.isEmpty());
    showText(title_, title);
    text_->setText(text);
    button_->hide();
    otherButton_->hide();
}

void Placeholder::offer(const QString& button, std::function<void()> act) {
    showOffer(button_, button, std::move(act));
}

void Placeholder::offerInstead(const QString& button, std::function<void()> act) {
    showOffer(otherButton_, button, std::move(act));
}

} // namespace clgauge::gui

#include "gui/widgets/notice_panel.h"

#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/form_fields.h"

#include <QDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>

#include <algorithm>
#include <utility>

namespace clgauge::gui {
namespace {

QLayout* badgeOf(const Notice& notice) {
    const Severity severity = notice.severity;
    if (notice.good)
        return columnOf({glyphBadge(Glyph::Check, [] { return colours().good; }), {}}, 0);
    return columnOf({glyphBadge(severity == Severity::Note ? Glyph::Info : Glyph::Alert,
                                [severity] { return severityColour(severity); }),
                     {}},
                    0);
}

QWidget* detailsOf(const std::string& details) {
    auto* text = new QPlainTextEdit;
    text->setPlainText(toQt(details).trimmed());
    text->setReadOnly(true);
    text->setTabChangesFocus(true);
    QFont font = fixedFont();
    font.setPointSizeF(smallFont().pointSizeF());
    text->setFont(font);
    qsizetype lines = 0;
    for (const QString& line : text->toPlainText().split('\n'))
        lines += 1 + line.size() / 80;
    text->setFixedHeight(static_cast<int>(std::min<qsizetype>(lines, 14)) * QFontMetrics(font).lineSpacing() +
                         24);
    return text;
}

QString bulleted(const std::vector<std::string>& evidence) {
    QStringList lines;
    for (const std::string& line : evidence)
        lines << "•  " + toQt(line);
    return lines.join('\n');
}

QString asText(const Notices& notices) {
    QStringList parts;
    for (const Notice& notice : notices) {
        for (const std::string& text : notice.shareable)
            parts << toQt(text);
        if (notice.shareable.empty())
            parts << toQt(notice.sentence) << toQt(notice.advice) << toQt(notice.details).trimmed()
                  << bulleted(notice.evidence);
    }
    return joinFilled(parts, "\n\n");
}

QLayout* noticesInFull(const Notices& notices) {
    QBoxLayout* all = columnOf({}, gutter);
    for (const Notice& notice : notices) {
        QBoxLayout* texts = columnOf({paragraph(toQt(notice.sentence), TextRole::Strong)});
        if (!notice.advice.empty())
            texts->addWidget(paragraph(toQt(notice.advice)));
        if (!notice.evidence.empty())
            texts->addWidget(paragraph(bulleted(notice.evidence)));
        if (!notice.details.empty())
            texts->addWidget(detailsOf(notice.details));
        all->addWidget(cardOf(rowOf({badgeOf(notice), {texts, 1}}, 10, {14, 14, 14, 14})));
    }
    return all;
}

} // namespace

QLayout* problemPage(const QString& title, const Notices& notices, QLayout* buttons) {
    return columnOf({paragraph(title, TextRole::Title), noticesInFull(notices), buttons, {}}, gutter);
}

void showNotices(QWidget* parent, const QString& title, const Notices& notices) {
    auto* dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    QScrollArea* list = scrolling();
    setScrolled(list, columnOf({noticesInFull(notices), {}}, 0));
    QPushButton* copy = styledButton("Copy", "");
    dialog->setLayout(
        columnOf({{list, 1}, rowOf({{}, copy, acceptButton(dialog, "Close")})}, gutter, {16, 16, 16, 16}));
    QObject::connect(copy, &QPushButton::clicked, dialog, [text = asText(notices)] { copyText(text); });
    constexpr int width = 760;
    dialog->resize(
        width, std::min(list->widget()->heightForWidth(width - 32) + 90, parent->window()->height() - 40));
    dialog->open();
}

NoticePanel::NoticePanel(Look look) {
    setProperty("look", look == Look::Card ? "card" : "");
    setLayout(columnOf({}, 8, look == Look::Card ? QMargins(13, 10, 8, 10) : QMargins(4, 0, 0, 0)));
    hide();
}

void NoticePanel::setNotices(const Notices& notices) {
    if (notices == notices_)
        return;
    notices_ = notices;
    rebuild();
}

void NoticePanel::setRoom(std::size_t lines) {
    if (std::exchange(room_, lines) != lines)
        rebuild();
}

void NoticePanel::rebuild() {
    const auto link = [this](const QString& text, const QString& title, const Notices& notices) {
        QPushButton* button = styledButton(text, "link");
        connect(button, &QPushButton::clicked, this, [=, this] { showNotices(this, title, notices); });
        return columnOf({button, {}}, 0);
    };
    QBoxLayout* lines = columnOf({}, 7);
    QBoxLayout* line = nullptr;
    std::size_t shown = 0;
    for (; shown < std::min(room_, notices_.size()) && notices_[shown].prominent; ++shown) {
        const Notice& notice = notices_[shown];
        QLabel* sentence = paragraph(toQt(notice.sentence));
        sentence->setAlignment(Qt::AlignTop);
        line = rowOf({badgeOf(notice), {sentence, 1}}, 9);
        if (!notice.advice.empty() || !notice.details.empty())
            line->addLayout(link("Details", "Details", {notice}));
        else if (!notice.evidence.empty())
            line->addLayout(link("Evidence", "Evidence", {notice}));
        lines->addLayout(line);
    }
    if (line != nullptr && shown < notices_.size())
        line->insertLayout(
            2, link(QString("%1 more").arg(notices_.size() - shown), "Verdicts and findings", notices_));
    delete content_;
    content_ = widgetOf(lines);
    layout()->addWidget(content_);
    setVisible(shown > 0);
}

} // namespace clgauge::gui

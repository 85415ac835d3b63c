#include "gui/style/plain_text.h"

#include "gui/style/theme.h"
#include "text/inert_text.h"

#include <QLabel>
#include <QMessageBox>

namespace clgauge::gui {
namespace {

/// For text that did not come through toQt(), such as a file's name.
QString inertText(const QString& text) {
    return toQt(text.toStdString());
}

} // namespace

QString toQt(std::string_view utf8) {
    return QString::fromStdString(inert(utf8, '\t'));
}

QLabel* plainLabel(const QString& text, TextRole role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(inertText(text));
    label->setFont(fontOf(role));
    label->setProperty("muted", role == TextRole::Muted || role == TextRole::Section);
    return label;
}

QLabel* paragraph(const QString& text, TextRole role) {
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setFocusPolicy(Qt::NoFocus);
    label->setMinimumWidth(1);
    return label;
}

QString plainTip(const QString& text) {
    if (text.isEmpty())
        return {};
    constexpr int longestUnwrapped = 70;
    bool wrap = false;
    for (const QString& line : text.split('\n'))
        wrap = wrap || line.size() > longestUnwrapped;
    return QString("<p style='white-space:%1'>%2</p>")
        .arg(wrap ? "pre-wrap" : "pre", inertText(text).toHtmlEscaped());
}

QMessageBox* messageBox(QWidget* parent, const QString& title, const QString& text) {
    auto* box = new QMessageBox(parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle(title);
    box->setTextFormat(Qt::PlainText);
    box->setText(inertText(text));
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return box;
}

void showError(QWidget* parent, const QString& title, const QString& text) {
    QMessageBox* box = messageBox(parent, title, text);
    box->addButton(QMessageBox::Close);
    box->open();
}

} // namespace clgauge::gui

#include "gui/style/plain_text.h"

#include "gui/style/theme.h"
#include "text/inert_text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>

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

QString problemOf(const std::function<void()>& act) {
    try {
        act();
        return {};
    } catch (const std::exception& error) {
        return toQt(error.what());
    }
}

QString joinFilled(QStringList parts, const QString& separator) {
    parts.removeAll(QString());
    return parts.join(separator);
}

QLabel* plainLabel(const QString& text, TextRole role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(inertText(text));
    label->setFont(fontOf(role));
    label->setProperty("muted",
                       role == TextRole::Muted || role == TextRole::Small || role == TextRole::Section);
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

void showText(QLabel* label, const QString& text) {
    label->setText(text);
    label->setVisible(!text.isEmpty());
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

void copyText(const QString& text) {
    QGuiApplication::clipboard()->setText(text);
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

void confirm(QWidget* parent, const QString& title, const QString& text, const QString& yes,
             const QString& no, std::function<void()> then) {
    QMessageBox* box = messageBox(parent, title, text);
    QObject::connect(box->addButton(yes, QMessageBox::DestructiveRole), &QPushButton::clicked, parent,
                     std::move(then), Qt::QueuedConnection);
    box->setDefaultButton(box->addButton(no, QMessageBox::RejectRole));
    box->open();
}

void showError(QWidget* parent, const QString& title, const QString& text) {
    QMessageBox* box = messageBox(parent, title, text);
    box->addButton(QMessageBox::Close);
    box->open();
}

void attempt(QWidget* parent, const QString& title, const std::function<void()>& act) {
    if (const QString problem = problemOf(act); !problem.isEmpty())
        showError(parent, title, problem);
}

} // namespace clgauge::gui
